package gateway

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llmcanary/llmcanary/e2e/harness"
	"github.com/llmcanary/llmcanary/internal/mock"
	"github.com/llmcanary/llmcanary/probe"
)

func serveMock(t *testing.T, options mock.Options) string {
	t.Helper()
	options.ITL = 5 * time.Millisecond
	handler, err := mock.New(options)
	require.NoError(t, err)
	server := httptest.NewServer(handler)
	t.Cleanup(func() {
		server.CloseClientConnections() // some faults never end
		server.Close()
	})
	return server.URL
}

// route is an entry of LiteLLM's model_list.
func route(alias, model, url string) string {
	return fmt.Sprintf("  - {model_name: %q, litellm_params: {model: %q, api_base: %q, api_key: none}}\n", alias, model, url+"/v1")
}

// backend is one way to answer, and whether a probe should pass it.
type backend struct {
	name    string
	options mock.Options
	healthy bool
	warning probe.Warning // the mock's own verdict is a success with this
}

func backends() []backend {
	all := []backend{{name: "empty-first-delta", options: mock.Options{EmitEmptyChatContent: true}, healthy: true}}
	for _, tokens := range []int{1, 7, 20, 100} {
		all = append(all, backend{name: fmt.Sprint("tokens-", tokens), options: mock.Options{Tokens: tokens}, healthy: true})
	}
	for _, f := range mock.Faults() {
		b := backend{name: f.Name, options: mock.Options{Fault: f.Name}, healthy: f.Outcome == probe.Success}
		if f.Warning != probe.Buffered { // LiteLLM takes time over each event, which spreads a clump out
			b.warning = f.Warning
		}
		all = append(all, b)
	}
	return all
}

func TestNoBrokenAnswerPassesWithNoSettings(t *testing.T) {
	routes, byModel := "model_list:\n", map[string]backend{}
	for _, b := range backends() {
		url := serveMock(t, b.options)
		for _, provider := range []string{"openai", "hosted_vllm"} {
			byModel[provider+"-"+b.name] = b
			routes += route(provider+"-"+b.name, provider+"/m", url)
		}
	}
	gateway := harness.LiteLLM(t, routes+"router_settings: {num_retries: 0}\n")
	for _, provider := range []string{"openai", "hosted_vllm"} { // the first request to each is slow
		harness.Check(t, "--url", gateway.URL, "--model", provider+"-tokens-20")
	}

	var targets strings.Builder
	for model := range byModel {
		fmt.Fprintf(&targets, "  - {url: %q, model: %s}\n", gateway.URL, model)
	}
	config := "targets:\n" + targets.String()
	report := harness.Check(t, "--config.file", harness.WriteFile(t, "config.yaml", config), "--concurrency", "12")
	require.Len(t, report.Probes, len(byModel))
	for _, r := range report.Probes {
		b := byModel[r.Model]
		assert.Equal(t, b.healthy, r.Outcome == probe.Success, "%s: %s %s\n%s", r.Model, r.Outcome, r.Error, r.Output)
		if b.warning != "" {
			assert.Contains(t, r.Warnings, b.warning, r.Model)
		} else if b.healthy {
			assert.Subset(t, []probe.Warning{probe.Buffered, probe.ProberStarved}, r.Warnings, r.Model)
			assert.Regexp(t, `^http://127\.0\.0\.1:\d+/v1`, r.ServedBy)
			assert.Equal(t, r.ResponseHeaders.Get("X-Litellm-Call-Id"), r.RequestID)
		}
		if strings.HasSuffix(r.Model, "-truncate") { // the envelope is in order, and only the answer tells
			assert.Equal(t, []any{http.StatusOK, "stop", probe.TruncatedStream}, []any{r.HTTPStatus, r.FinishReason, r.Outcome})
		}
	}
}
