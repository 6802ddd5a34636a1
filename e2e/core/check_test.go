package core

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llmcanary/llmcanary/e2e/harness"
	"github.com/llmcanary/llmcanary/probe"
)

func TestTokenlessAnswersFailAndMoveNoMean(t *testing.T) {
	server := harness.Mock(t, "--fault", "tokenless", "--every", "8", "--tokens", "8", "--ttft", "50")
	for _, api := range []string{"openai-chat", "openai-completions"} {
		t.Run(api, func(t *testing.T) {
			report := harness.Check(t, "--url", server.URL, "--model", "m", "--api", api, "--count", "32", "--concurrency", "8")
			summary := report.Targets[0]
			assert.Equal(t, 1, report.ExitCode)
			assert.Equal(t, 28, summary.Succeeded)
			assert.Equal(t, 4, summary.Failed)
			assert.Equal(t, 4, summary.Outcomes[probe.NoTokens])
			assert.Equal(t, 224, summary.OutputTokens)

			var ttft, e2el float64
			for _, r := range slices.DeleteFunc(report.Probes, probe.Result.Failed) {
				ttft, e2el = ttft+*r.TTFT, e2el+*r.E2EL
			}
			assert.InEpsilon(t, ttft/28, summary.TTFT.Mean, 1e-4)
			assert.InEpsilon(t, e2el/28, summary.E2EL.Mean, 1e-4)
			assert.GreaterOrEqual(t, summary.TTFT.Mean, 0.05)
		})
	}
}

func TestTokenlessAnswersCostGoodput(t *testing.T) {
	server := harness.Mock(t, "--fault", "tokenless", "--every", "8")
	config := harness.WriteFile(t, "config.yaml", fmt.Sprintf(`
targets:
  - {url: %q, model: m, slo: {ttft: 30s, ttfo: 30s, e2el: 50s, tpot: 5s}}
`, server.URL))
	report := harness.Check(t, "--config.file", config, "--count", "32", "--concurrency", "8")
	assert.InDelta(t, 28.0/32, report.Targets[0].Goodput, 1e-9)
}

func TestAnEmptyDeltaIsAFirstTokenOnlyOnRequest(t *testing.T) {
	server := harness.Mock(t, "--emit-empty-chat-content", "--ttft", "100", "--tokens", "8")
	flags := []string{"--url", server.URL, "--model", "m", "--count", "5"}
	// A busy machine can only add to these times, so one quiet round is proof enough.
	harness.Eventually(t, func(c *assert.CollectT) {
		strict := harness.Check(t, flags...).Targets[0]
		lenient := harness.Check(t, append(flags, "--allow-empty-content")...).Targets[0]
		assert.InDelta(c, 0.115, strict.TTFT.P50, 0.015)
		assert.InDelta(c, 0.015, lenient.TTFT.P50, 0.015)
		for _, summary := range []harness.Summary{strict, lenient} {
			assert.InDelta(c, 0.115, summary.TTFO.P50, 0.015)
			assert.Equal(c, 5*8, summary.OutputTokens)
		}
	})
}

func TestDefaultNginxBuffersTheStream(t *testing.T) {
	server := harness.Mock(t, "--tokens", "64", "--itl", "20")
	nginx := harness.Nginx(t, fmt.Sprintf("location / { proxy_pass %s; }", server.URL))

	direct := harness.Check(t, "--url", server.URL, "--model", "m").Probes[0]
	require.Equal(t, probe.Success, direct.Outcome, direct.Error)
	assert.NotContains(t, direct.Warnings, probe.Buffered)
	assert.NotNil(t, direct.TPOT)

	proxied := harness.Check(t, "--url", nginx.URL, "--model", "m").Probes[0]
	require.Equal(t, probe.Success, proxied.Outcome, proxied.Error)
	assert.Contains(t, proxied.Warnings, probe.Buffered)
	assert.Nil(t, proxied.TPOT)
}
