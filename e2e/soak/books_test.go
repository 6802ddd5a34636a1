package soak

import (
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llmcanary/llmcanary/e2e/harness"
	"github.com/llmcanary/llmcanary/probe"
)

const (
	probesTotal  = "llmcanary_probes_total"
	droppedTotal = "llmcanary_otlp_spans_dropped_total"
)

// books is what the comparison of the steady targets covered.
type books struct {
	probes, failed int
	failedInOutage int
}

// audit compares, for each steady target, the ledger with the counters and the spans.
// It passes only once every probe has ended and its span has arrived.
func audit(t require.TestingT, e *endpoints, m harness.Metrics, spans map[string]verdict, inOutage func(time.Time) bool) (b books) {
	for i := range steadyTargets {
		target := steady(i)
		ledger, counted := map[probe.Outcome]int{}, map[probe.Outcome]int{}
		for _, request := range e.entries(target) {
			require.Equal(t, overHTTP2(i), request.http2, "%s: over HTTP/2", target)
			outcome, message := spans[request.traceID].outcome, spans[request.traceID].message
			require.Equal(t, request.outcome, outcome, "%s: the span of trace %s: %s", target, request.traceID, message)
			ledger[outcome]++
			b.probes++
			if outcome != probe.Success {
				b.failed++
				if inOutage(request.at) {
					b.failedInOutage++
				}
			}
		}
		for _, sample := range m[probesTotal] {
			if sample.Labels["target"] == target && sample.Value > 0 {
				counted[probe.Outcome(sample.Labels["outcome"])] = int(sample.Value)
			}
		}
		require.NotEmpty(t, ledger, "%s was never probed", target)
		require.Equal(t, ledger, counted, target)
	}
	assert.Zero(t, m.Sum(droppedTotal), "the outages are too short to fill the queue")
	return b
}
