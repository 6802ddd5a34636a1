package limits

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llmcanary/llmcanary/e2e/harness"
)

const (
	healthyTargets  = 10
	healthyInterval = 2 * time.Second

	probes = "llmcanary_probes_total"
)

// rig is a capped exporter with some healthy targets, beside those of a test.
type rig struct {
	*harness.Process
	configPath string
	config     string
}

// start takes more targets as the items of a YAML list.
func start(t *testing.T, capMiB int, targets string) rig {
	healthy := harness.Mock(t, "--ttft", "0", "--itl", "0", "--tokens", "4")
	var config strings.Builder
	config.WriteString("histograms: native\ntargets:\n") // a small scrape costs the test little
	for i := range healthyTargets {
		fmt.Fprintf(&config, "- {name: healthy-%d, model: healthy, url: %q, interval: %v}\n", i, healthy.URL, healthyInterval)
	}
	r := rig{config: config.String() + targets}
	r.configPath = harness.WriteFile(t, "config.yaml", r.config)
	r.Process = harness.Exporter(t, "run", "--config.file", r.configPath, "--web.enable-lifecycle")
	capMemory(t, r.Process.Process, capMiB)
	return r
}

// checkSchedule wants every healthy probe since the start sent and good, and more to follow.
func (r rig) checkSchedule(t *testing.T) {
	m := r.Scrape(t)
	want := m.Sum(probes, "model", "healthy") + healthyTargets
	for deadline := time.Now().Add(harness.Patience); m.Sum(probes, "model", "healthy") < want; m = r.Scrape(t) {
		require.True(t, time.Now().Before(deadline), "the healthy targets are no longer probed")
		time.Sleep(healthyInterval / 2)
	}
	assert.Equal(t, m.Sum(probes, "model", "healthy"), m.Sum(probes, "model", "healthy", "outcome", "success"), "healthy probes that succeeded")
	assert.Zero(t, m.Sum("llmcanary_probes_skipped_total", "model", "healthy"), "healthy probes skipped")
	mean := func(histogram string) time.Duration {
		var sum, count float64
		for i, s := range m[histogram+"_sum"] {
			sum, count = sum+s.Value, count+m[histogram+"_count"][i].Value
		}
		return time.Duration(sum / count * float64(time.Second)).Round(100 * time.Microsecond)
	}
	t.Logf("probes started %v late on average; CPU used: %.1f s",
		mean("llmcanary_schedule_lag_seconds"), m["process_cpu_seconds_total"][0].Value)
}

func serve(t *testing.T, handler http.HandlerFunc) (url string) {
	server := httptest.NewUnstartedServer(handler)
	// Or the kernel would hold megabytes of each flood, at the test's expense.
	server.Config.ConnState = func(conn net.Conn, state http.ConnState) {
		if state == http.StateNew {
			_ = conn.(*net.TCPConn).SetWriteBuffer(128 << 10)
		}
	}
	server.Start()
	t.Cleanup(server.Close)
	return server.URL
}
