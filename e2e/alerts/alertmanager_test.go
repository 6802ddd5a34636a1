package alerts

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"github.com/llmcanary/llmcanary/e2e/harness"
)

type object = map[string]any

type notification struct {
	Status, Receiver, GroupKey string
	Alerts                     []struct{ Labels, Annotations map[string]string }
	arrived                    time.Time
}

// startAlertmanager gives every receiver the same webhook. It returns the part of a
// Prometheus config that sends alerts there, and what the webhook has got so far.
func startAlertmanager(t *testing.T, route object, receivers ...string) (string, func() []notification) {
	var mu sync.Mutex
	var got []notification
	webhook := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		n := notification{arrived: time.Now()}
		assert.NoError(t, json.NewDecoder(r.Body).Decode(&n))
		mu.Lock()
		defer mu.Unlock()
		got = append(got, n)
	}))
	t.Cleanup(webhook.Close)
	var hooks []object
	for _, name := range receivers {
		hooks = append(hooks, object{"name": name, "webhook_configs": []object{{"url": webhook.URL, "send_resolved": true}}})
	}
	config, err := yaml.Marshal(object{"route": route, "receivers": hooks})
	require.NoError(t, err)
	address := harness.FreeAddress(t)
	harness.Serve(t, exec.Command(harness.Program(t, "prometheus-alertmanager"), "--config.file", harness.WriteFile(t, "alertmanager.yaml", string(config)),
		"--storage.path", t.TempDir(), "--web.listen-address", address, "--cluster.listen-address="), address, "/-/ready")
	return fmt.Sprintf("alerting: {alertmanagers: [{static_configs: [{targets: [%q]}]}]}\n", address), func() []notification {
		mu.Lock()
		defer mu.Unlock()
		return slices.Clone(got)
	}
}

// shippedRoute is the route of the compose file, with one more for the team "search".
func shippedRoute(t *testing.T) (route object, receivers []string) {
	data, err := os.ReadFile(harness.Path("deploy", "compose", "alertmanager.yaml"))
	require.NoError(t, err)
	var shipped struct{ Route object }
	require.NoError(t, yaml.Unmarshal(data, &shipped))
	routes, ok := shipped.Route["routes"].([]any)
	require.True(t, ok)
	shipped.Route["routes"] = append([]any{object{"matchers": []string{`severity="critical"`, `team="search"`}, "receiver": "search"}}, routes...)
	return shipped.Route, []string{"search", "page", "ticket"}
}
