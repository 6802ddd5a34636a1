package alerts

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llmcanary/llmcanary/e2e/harness"
)

// gateway lists six models and answers for them, but with 502 while it is down.
func gateway(t *testing.T, backend *harness.Process, isDown func() bool) string {
	u, err := url.Parse(backend.URL)
	require.NoError(t, err)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case isDown():
			w.WriteHeader(http.StatusBadGateway)
		case strings.HasSuffix(r.URL.Path, "/models"):
			w.Header().Set("Content-Type", "application/json")
			_, _ = io.WriteString(w, `{"data":[{"id":"a"},{"id":"b"},{"id":"c"},{"id":"d"},{"id":"e"},{"id":"meta/f"}]}`)
		default:
			httputil.NewSingleHostReverseProxy(u).ServeHTTP(w, r)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func startProber(t *testing.T, address, config string) {
	harness.Serve(t, exec.Command(harness.Binary(t), "run", "--config.file", harness.WriteFile(t, "config.yaml", config),
		"--web.listen-address", address), address, "/-/ready")
}

// withShippedRules is a Prometheus config that scrapes probers. Its own label group must not get in the way.
func withShippedRules(every string, probers ...string) string {
	return fmt.Sprintf(`
global: {scrape_interval: %[1]s, evaluation_interval: %[1]s}
scrape_configs: [{job_name: llmcanary, static_configs: [{targets: ["%[2]s"], labels: {group: production}}]}]
rule_files: [%[3]q]
`, every, strings.Join(probers, `", "`), harness.Path("dashboards", "rules.yaml"))
}

func TestADeadGatewayIsOneGroupAndOneProbersFaultAWarning(t *testing.T) {
	t.Parallel()
	var dead atomic.Bool
	backend := harness.Mock(t, "--ttft=5", "--itl=2", "--tokens=8")
	shared, sound := gateway(t, backend, dead.Load), gateway(t, backend, func() bool { return false })
	const config = `
defaults: {interval: 1s, alerts: {min_probers: 2}}
targets:
  - {name: org/gateway, url: %q, models: {}, labels: {%s}}
  - {name: chat, url: %q, model: m, labels: {team: ads, group: mine}}`
	eu, us := harness.FreeAddress(t), harness.FreeAddress(t)
	startProber(t, eu, fmt.Sprintf(config, shared, "team: search, region: eu", gateway(t, backend, dead.Load)))
	startProber(t, us, fmt.Sprintf(config, shared, "region: us", sound))
	route, receivers := shippedRoute(t)
	route["group_interval"] = "1s" // for a model that a busy machine holds up
	alertmanager, notifications := startAlertmanager(t, route, receivers...)
	prometheus := harness.StartPrometheus(t, withShippedRules("1s", eu, us)+alertmanager)

	// latest has the last notification of each group, but for those about this machine's load.
	latest := func() map[string]notification {
		groups := map[string]notification{}
		for _, n := range notifications() {
			if n.Alerts[0].Labels["group"] != "" {
				groups[n.GroupKey] = n
			}
		}
		return groups
	}
	// Nothing fails until both probers are scraped, or the first would be all that are reporting.
	harness.Eventually(t, func(c *assert.CollectT) { assert.Len(c, prometheus.Query(c, `llmcanary_probe_success == 1`), 14) })
	dead.Store(true)
	byReceiver := map[string]notification{}
	harness.Eventually(t, func(c *assert.CollectT) {
		for _, n := range latest() {
			byReceiver[n.Receiver] = n
		}
		assert.Len(c, byReceiver["search"].Alerts, 6)
		assert.Len(c, byReceiver["ticket"].Alerts, 1)
	})

	assert.Len(t, latest(), 2)
	for _, alert := range byReceiver["search"].Alerts {
		assert.Subset(t, alert.Labels, map[string]string{"alertname": "LLMTargetUnhealthy", "team": "search", "group": "org/gateway"})
		assert.Equal(t, fmt.Sprintf("Seen by all 2 probers: %s, %s.", min(eu, us), max(eu, us)), alert.Annotations["description"])
	}
	warning := byReceiver["ticket"].Alerts[0]
	assert.Equal(t, map[string]string{"alertname": "LLMPathUnhealthy", "severity": "warning", "target": "chat", "team": "ads", "group": "chat"}, warning.Labels)
	assert.Equal(t, "Seen by 1 of 2 probers: "+eu+". Suspect the path from there.", warning.Annotations["description"])
	assertNoRuleFailed(t, prometheus)
}

func TestASeldomProbedTargetPagesWithinAMinute(t *testing.T) {
	t.Parallel()
	var firstFailure atomic.Pointer[time.Time]
	var strayed atomic.Bool
	backend := harness.Mock(t, "--ttft=5", "--itl=2", "--tokens=8")
	down := gateway(t, backend, func() bool {
		firstFailure.CompareAndSwap(nil, new(time.Now()))
		return true
	})
	stray := gateway(t, backend, func() bool { return !strayed.Swap(true) })
	route, receivers := shippedRoute(t)
	require.Equal(t, "10s", route["group_wait"])
	alertmanager, notifications := startAlertmanager(t, route, receivers...)
	address := harness.FreeAddress(t)
	prometheus := harness.StartPrometheus(t, withShippedRules("15s", address)+alertmanager)
	harness.Binary(t)
	harness.Eventually(t, func(c *assert.CollectT) { assert.NotEmpty(c, prometheus.Query(c, "up")) })

	startProber(t, address, fmt.Sprintf(`
defaults: {model: m, interval: 5m, confirm_interval: 5s}
targets: [{name: down, url: %q}, {name: stray, url: %q}]`, down, stray))
	require.Eventually(t, func() bool { return len(notifications()) > 0 }, 2*time.Minute, 100*time.Millisecond)

	page := notifications()[0]
	took := page.arrived.Sub(*firstFailure.Load())
	t.Logf("the page came %s after the first failure", took.Round(100*time.Millisecond))
	assert.Less(t, took, time.Minute)
	assert.Equal(t, "page", page.Receiver)
	assert.Equal(t, "down is failing: server_error", page.Alerts[0].Annotations["summary"])
	assert.InDelta(t, 3, prometheus.Value(t, `sum(llmcanary_confirmations_total{target="down"})`), 0)
	assert.InDelta(t, 1, prometheus.Value(t, `llmcanary_confirmations_total{target="stray",outcome="success"}`), 0)
	assert.Empty(t, prometheus.Query(t, `count_over_time(ALERTS{target="stray"}[5m])`))
	assertNoRuleFailed(t, prometheus)
}
