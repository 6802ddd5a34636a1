package harness

import (
	"encoding/json"
	"fmt"
	"net/url"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// Prometheus is a running Prometheus server.
type Prometheus struct{ *Process }

// StartPrometheus starts Prometheus, with exemplar storage, a config in YAML and more flags.
// It takes about 5 s to begin scraping.
func StartPrometheus(t testing.TB, config string, flags ...string) Prometheus {
	t.Helper()
	program, address := Program(t, "prometheus"), FreeAddress(t)
	cmd := exec.Command(program, append([]string{
		"--config.file", WriteFile(t, "prometheus.yaml", config), "--storage.tsdb.path", t.TempDir(),
		"--web.listen-address", address, "--enable-feature", "exemplar-storage",
	}, flags...)...)
	return Prometheus{Serve(t, cmd, address, "/-/ready")}
}

// ScrapeConfig is a Prometheus config that scrapes exporter every second, as the job "llmcanary".
func ScrapeConfig(exporter *Process) string {
	return fmt.Sprintf(`
global: {scrape_interval: 1s, evaluation_interval: 1s}
scrape_configs:
  - job_name: llmcanary
    static_configs: [{targets: [%q]}]
`, strings.TrimPrefix(exporter.URL, "http://"))
}

// Sample is one element of an instant vector.
type Sample struct {
	Labels map[string]string
	Value  float64
}

// Query evaluates an expression that gives an instant vector. It works inside [Eventually] too.
func (p Prometheus) Query(t require.TestingT, expression string) []Sample {
	var reply struct {
		Data struct {
			Result []struct {
				Metric map[string]string
				Value  [2]any
			}
		}
	}
	require.NoError(t, json.Unmarshal([]byte(Get(t, p.URL+"/api/v1/query?query="+url.QueryEscape(expression))), &reply))
	var samples []Sample
	for _, result := range reply.Data.Result {
		value, err := strconv.ParseFloat(fmt.Sprint(result.Value[1]), 64)
		require.NoError(t, err)
		samples = append(samples, Sample{result.Metric, value})
	}
	return samples
}

// Value evaluates an expression that gives exactly one sample.
func (p Prometheus) Value(t require.TestingT, expression string) float64 {
	samples := p.Query(t, expression)
	require.Len(t, samples, 1, expression)
	return samples[0].Value
}
