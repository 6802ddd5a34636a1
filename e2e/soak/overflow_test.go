package soak

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llmcanary/llmcanary/e2e/harness"
	"github.com/llmcanary/llmcanary/probe"
)

func TestAnOutageThatFillsTheQueue(t *testing.T) {
	eachProtocol(t, func(t *testing.T, protocol string) {
		gate, otlp := startEndpoints(t), startCollector(t)
		good, bad := harness.Mock(t, "--ttft", "0", "--itl", "0"), harness.Mock(t, "--fault", "status-500")
		// Spans carry the labels. At 80 KiB each, some 200 fill the queue.
		var labels strings.Builder
		for i := range 40 {
			fmt.Fprintf(&labels, "padding%d: %s, ", i, strings.Repeat("x", 2000))
		}
		otlp.set(dead)
		gate.open.Store(true)
		exporter := harness.Run(t, fmt.Sprintf(`
histograms: native
otlp: {endpoint: %q, protocol: %q, signals: [traces]}
defaults: {only_if: %q, rate: 20/s, labels: {%s}}
targets: [{model: good, url: %q}, {model: bad, url: %q}]
`, otlp.URL, protocol, gate.URL+gatePath, &labels, good.URL, bad.URL))

		patiently(t, func(c *assert.CollectT) { assert.Positive(c, exporter.Scrape(c).Sum(droppedTotal, "status", "error")) })
		gate.open.Store(false)
		otlp.set(up)

		var arrived, dropped map[string]int
		patiently(t, func(c *assert.CollectT) {
			spans, _ := otlp.received()
			m := exporter.Scrape(c)
			arrived, dropped = map[string]int{}, map[string]int{}
			for _, span := range spans {
				outcome := span.outcome
				arrived[string(outcome)]++
			}
			for outcome, status := range map[probe.Outcome]string{probe.Success: "ok", probe.ServerError: "error"} {
				name := string(outcome)
				dropped[name] = m.Sum(droppedTotal, "status", status)
				require.Equal(c, m.Sum(probesTotal, "outcome", name), arrived[name]+dropped[name], name)
			}
		})
		// A good span got through only if its probe ended after the outage.
		assert.Greater(t, arrived[string(probe.ServerError)], 150)
		assert.Less(t, arrived[string(probe.Success)], 50)
		t.Logf("spans that arrived: %v; counted as dropped: %v", arrived, dropped)
	})
}
