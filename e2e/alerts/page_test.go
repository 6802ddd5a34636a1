package alerts

import (
	"fmt"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os/exec"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llmcanary/llmcanary/e2e/harness"
)

func TestOneOutageIsOneNotification(t *testing.T) {
	const name = `eu/"big" model`
	healthy, tokenless := harness.Mock(t, "--ttft=5", "--itl=2", "--tokens=8"), harness.Mock(t, "--fault=tokenless")
	endpoint, switchTo := switchable(t, healthy)
	address := harness.FreeAddress(t)
	config := fmt.Sprintf("targets: [{name: %q, url: %q, model: mock, interval: 500ms, slo: {ttft: 20s, e2el: 30s}}]", name, endpoint)
	exporter := harness.Serve(t, exec.Command(harness.Binary(t), "run", "--config.file", harness.WriteFile(t, "config.yaml", config),
		"--web.listen-address", address, "--web.external-url", "http://"+address), address, "/-/ready")
	alertmanager, notifications := startAlertmanager(t, object{"receiver": "test", "group_by": []string{"..."}, "group_wait": "0s", "group_interval": "1s"}, "test")
	prometheus := harness.StartPrometheus(t, withFastRules(t, exporter)+alertmanager)
	await := func(expression string) {
		harness.Eventually(t, func(c *assert.CollectT) { assert.NotEmpty(c, prometheus.Query(c, expression), expression) })
	}

	await(`increase(llmcanary_probes_total{outcome="success"}[1m]) > 4`)
	switchTo(tokenless)
	await(`llmcanary:error_budget:burn1h > 14.4 and llmcanary:misses:increase6h > 20`) // long enough for every clause
	harness.Eventually(t, func(c *assert.CollectT) { assert.NotEmpty(c, notifications()) })
	switchTo(healthy)
	harness.Eventually(t, func(c *assert.CollectT) {
		assert.True(c, slices.ContainsFunc(notifications(), func(n notification) bool { return n.Status == "resolved" }))
	})

	got := notifications()
	require.Len(t, got, 2)
	for i, status := range []string{"firing", "resolved"} {
		assert.Equal(t, status, got[i].Status)
		require.Len(t, got[i].Alerts, 1)
		alert := got[i].Alerts[0]
		assert.Equal(t, map[string]string{"alertname": "LLMTargetUnhealthy", "severity": "critical", "target": name, "group": name}, alert.Labels)
		assert.Equal(t, name+" is failing: no_tokens", alert.Annotations["summary"])
		assert.Contains(t, harness.Get(t, alert.Annotations["target_url"]), "no_tokens")
	}
	assertRulesHealthy(t, prometheus)
}

// switchable returns the URL of an endpoint, and a way to change the server behind it.
func switchable(t *testing.T, first *harness.Process) (string, func(*harness.Process)) {
	var backend atomic.Pointer[url.URL]
	switchTo := func(p *harness.Process) {
		u, err := url.Parse(p.URL)
		require.NoError(t, err)
		backend.Store(u)
	}
	switchTo(first)
	proxy := httptest.NewServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(backend.Load()) }})
	t.Cleanup(proxy.Close)
	return proxy.URL, switchTo
}
