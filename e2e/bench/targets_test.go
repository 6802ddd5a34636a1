package bench

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/procfs"
	"github.com/stretchr/testify/require"
)

// row is a line of the table.
type row struct {
	what, target, measured string
	met                    bool
}

// BenchmarkTargets prints a Markdown table. A missed target is a result, and
// only a measurement that went wrong fails it. Run it with -benchtime 1x.
func BenchmarkTargets(b *testing.B) {
	if runtime.GOOS != "linux" {
		b.Skip("CPU and memory are read from /proc")
	}
	p := build(b)
	system, err := procfs.NewDefaultFS()
	require.NoError(b, err)

	var table strings.Builder
	table.WriteString("| What | Target | Measured | Verdict | Load |\n|---|---|---|---|---|\n")
	for _, m := range []struct {
		name    string
		measure func(*testing.B, programs) []row
	}{
		{"ttft", measureTTFT}, {"cpu", measureCPU}, {"single", measureSingle},
		{"decode", measureDecode}, {"fleet", measureFleets}, {"series", measureSeries},
		{"h2-ttft", measureHTTP2TTFT}, {"h2-cpu", measureHTTP2CPU}, {"h2-fleet", measureHTTP2Fleet},
		{"pacer", measurePacer}, {"gc", measureGCRule},
	} {
		b.Run(m.name, func(b *testing.B) {
			rows := m.measure(b, p)
			load, err := system.LoadAvg()
			require.NoError(b, err)
			for _, r := range rows {
				verdict := "**missed**"
				if r.met {
					verdict = "met"
				}
				fmt.Fprintf(&table, "| %s | %s | %s | %s | %.1f |\n", r.what, r.target, r.measured, verdict, load.Load1)
			}
		})
	}

	cpus, err := system.CPUInfo()
	require.NoError(b, err)
	fmt.Printf("\n%s\nMeasured on %d cores (%s), %s/%s, %s. Load is the one-minute load average at the end of each measurement.\n\n",
		&table, runtime.NumCPU(), cpus[0].ModelName, runtime.GOOS, runtime.GOARCH, runtime.Version())
}

func ms(d time.Duration) string { return fmt.Sprintf("%.2f ms", d.Seconds()*1e3) }
