package bench

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/llmcanary/llmcanary/e2e/harness"
)

func measureSeries(b *testing.B, p programs) []row {
	server := p.server(b)
	classic, native := countSeries(b, p, server, "classic"), countSeries(b, p, server, "native")
	docs, err := os.ReadFile(harness.Path("docs", "telemetry.md"))
	require.NoError(b, err)
	stated := strings.Contains(string(docs), fmt.Sprintf("| %d | %d |", classic, native))
	measured := fmt.Sprintf("as stated; native has %.0f%% fewer", 100*(1-float64(native)/float64(classic)))
	if !stated {
		measured = fmt.Sprintf("%d classic and %d native, which is not what is stated", classic, native)
	}
	return []row{{"Series per target", "[stated](telemetry.md#series-per-target), and fewer with `histograms: native`", measured, stated && native < classic}}
}

// countSeries returns how many series Prometheus would store for a healthy target.
func countSeries(b *testing.B, p programs, server server, histograms string) (n int) {
	llmcanary := p.llmcanary(b, server, load{targets: 1, interval: time.Second}, "histograms: "+histograms)
	defer llmcanary.Stop()
	time.Sleep(3 * time.Second)
	m := readMetrics(b, llmcanary)
	require.Positive(b, m.total(b, "llmcanary_probes_total"))
	for _, family := range m {
		for _, series := range family {
			switch h := series.GetHistogram(); {
			case label(series, "target") == "":
			case h == nil || h.Schema != nil:
				n++
			default:
				n += len(h.GetBucket()) + len([]string{"_sum", "_count"})
			}
		}
	}
	return n
}
