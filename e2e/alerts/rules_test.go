// Package alerts tests the rules, the dashboards and the compose file with the real programs.
package alerts

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llmcanary/llmcanary/e2e/harness"
)

func TestRuleScenarios(t *testing.T) {
	promtool := harness.Program(t, "promtool")
	succeed(t, promtool, "check", "rules", "--lint-fatal", harness.Path("dashboards", "rules.yaml"))
	files, err := filepath.Glob(harness.Path("dashboards", "*_test.yaml"))
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			succeed(t, promtool, "test", "rules", file)
		})
	}
}

// succeed runs a program that must exit 0, and returns what it printed.
func succeed(t *testing.T, program string, args ...string) []byte {
	t.Helper()
	output, err := exec.CommandContext(t.Context(), program, args...).CombinedOutput()
	require.NoError(t, err, "%s", output)
	return output
}

// withFastRules is a Prometheus config that scrapes exporter and loads the rules, with a
// second for each minute of their windows. The waits of `for` stay as they are, or a slow
// start or a busy machine would raise true alerts about the canary itself.
func withFastRules(t *testing.T, exporter *harness.Process) string {
	t.Helper()
	rules, err := os.ReadFile(harness.Path("dashboards", "rules.yaml"))
	require.NoError(t, err)
	duration := regexp.MustCompile(`(\[|:|offset |keep_firing_for: |interval: )(\d+)([mhd])\b`)
	fast := duration.ReplaceAllStringFunc(string(rules), func(match string) string {
		parts := duration.FindStringSubmatch(match)
		n, err := strconv.Atoi(parts[2])
		require.NoError(t, err)
		seconds := n * map[string]int{"m": 1, "h": 60, "d": 24 * 60}[parts[3]]
		if parts[1] == "interval: " {
			seconds = min(seconds, 2)
		}
		return fmt.Sprintf("%s%ds", parts[1], seconds)
	})
	return harness.ScrapeConfig(exporter) + fmt.Sprintf("rule_files: [%q]\n", harness.WriteFile(t, "rules.yaml", fast))
}

func assertRulesHealthy(t *testing.T, prometheus harness.Prometheus) {
	t.Helper()
	var reply struct {
		Data struct {
			Groups []struct {
				Rules []struct{ Name, Health, LastError string }
			}
		}
	}
	require.NoError(t, json.Unmarshal([]byte(harness.Get(t, prometheus.URL+"/api/v1/rules")), &reply))
	require.NotEmpty(t, reply.Data.Groups)
	for _, group := range reply.Data.Groups {
		for _, rule := range group.Rules {
			assert.Equal(t, "ok", rule.Health, "%s: %s", rule.Name, rule.LastError)
		}
	}
	assertNoRuleFailed(t, prometheus)
}

// assertNoRuleFailed suits rules that have not all had their turn yet.
func assertNoRuleFailed(t *testing.T, prometheus harness.Prometheus) {
	t.Helper()
	assert.NotContains(t, prometheus.Log(), "Evaluating rule failed")
	assert.NotContains(t, prometheus.Log(), "Expanding alert template failed")
}
