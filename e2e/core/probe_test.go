package core

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"github.com/llmcanary/llmcanary/e2e/harness"
)

// documentedJob returns the scrape job for /probe that docs/fleets.md shows.
func documentedJob(t *testing.T) map[string]any {
	page, err := os.ReadFile(harness.Path("docs", "fleets.md"))
	require.NoError(t, err)
	for _, block := range regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllStringSubmatch(string(page), -1) {
		if strings.Contains(block[1], "relabel_configs") {
			var config struct {
				Jobs []map[string]any `yaml:"scrape_configs"`
			}
			require.NoError(t, yaml.Unmarshal([]byte(block[1]), &config))
			require.NotEmpty(t, config.Jobs)
			return config.Jobs[0]
		}
	}
	require.FailNow(t, "docs/fleets.md shows no relabel_configs")
	return nil
}

func TestPrometheusDrivesProbeAsDocumented(t *testing.T) {
	healthy, tokenless, refused := harness.Mock(t), harness.Mock(t, "--fault", "tokenless"), harness.Mock(t)
	job := documentedJob(t)
	module := job["params"].(map[string]any)["module"].([]any)[0]
	exporter := harness.Run(t, fmt.Sprintf("modules: {%s: {model: m, allowed_hosts: [%q, %q]}}",
		module, strings.TrimPrefix(healthy.URL, "http://"), strings.TrimPrefix(tokenless.URL, "http://")))

	// Only the addresses and the pace differ from the page.
	job["static_configs"] = []any{map[string]any{"targets": []string{healthy.URL, tokenless.URL, refused.URL}}}
	job["scrape_interval"], job["scrape_timeout"] = "3s", "3s"
	for _, rule := range job["relabel_configs"].([]any) {
		if rule := rule.(map[string]any); rule["target_label"] == "__address__" {
			rule["replacement"] = strings.TrimPrefix(exporter.URL, "http://")
		}
	}
	config, err := yaml.Marshal(map[string]any{"scrape_configs": []any{job}})
	require.NoError(t, err)
	prometheus := harness.StartPrometheus(t, string(config))

	harness.Eventually(t, func(c *assert.CollectT) {
		value := func(metric string, server *harness.Process) float64 {
			return prometheus.Value(c, fmt.Sprintf("%s{instance=%q}", metric, server.URL))
		}
		assert.InDelta(c, 1, value("llmcanary_probe_success", healthy), 0)
		assert.InDelta(c, 0, value("llmcanary_probe_success", tokenless), 0)
		assert.InDelta(c, 1, value("up", tokenless), 0)
		assert.InDelta(c, 0, value("up", refused), 0)
	})
	assert.NotContains(t, refused.Log(), "msg=request")
}
