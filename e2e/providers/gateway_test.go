package providers

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llmcanary/llmcanary/e2e/harness"
	"github.com/llmcanary/llmcanary/internal/mock"
	"github.com/llmcanary/llmcanary/probe"
)

const inventedStop = `data: {"choices":[{"delta":{},"finish_reason":"stop"}]}` + "\n\ndata: [DONE]\n\n"

// advisedConfig is the config that the manual gives for a gateway, aimed at url.
func advisedConfig(t *testing.T, url string) string {
	t.Helper()
	manual, err := os.ReadFile(harness.Path("docs", "providers.md"))
	require.NoError(t, err)
	block := regexp.MustCompile("(?s)## What a gateway can hide.*?```yaml\n(.*?)```").FindSubmatch(manual)
	require.NotNil(t, block)
	return regexp.MustCompile(`url: \S+`).ReplaceAllLiteralString(string(block[1]), "url: "+url)
}

// gateway serves what rewrite makes of each request and the mock's healthy answer to it.
func gateway(t *testing.T, rewrite func(request, answer string) string) string {
	t.Helper()
	upstream, err := mock.New(mock.Options{})
	require.NoError(t, err)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request bytes.Buffer
		r.Body = io.NopCloser(io.TeeReader(r.Body, &request))
		answer := httptest.NewRecorder()
		upstream.ServeHTTP(answer, r)
		w.Header().Set("Content-Type", "text/event-stream")
		_, _ = io.WriteString(w, rewrite(request.String(), answer.Body.String()))
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func says(text string) string {
	return `data: {"model":"llama-3.3-70b","choices":[{"delta":{"content":"` + text + `"}}]}` + "\n\n"
}

func TestExpectCatchesWhatAGatewayHides(t *testing.T) {
	for name, tc := range map[string]struct {
		rewrite func(request, answer string) string
		caught  string // by this key
	}{
		"nothing": {func(_, answer string) string { return answer }, ""},
		"a stream that died": {func(_, answer string) string {
			return strings.Join(strings.SplitAfter(answer, "\n\n")[:10], "") + inventedStop
		}, "expect.regex"},
		"a stream that died after repeating the question": {func(string, string) string {
			return says("Counting from 1 to 20:") + says(" 1") + inventedStop
		}, "expect.regex"},
		"an error passed on as the answer": {func(string, string) string {
			return says("The upstream is unavailable.") + inventedStop
		}, "expect.regex"},
		"a fallback to another model": {func(_, answer string) string {
			return strings.ReplaceAll(answer, "llama-3.3-70b", "llama-3.1-8b")
		}, "expect.model"},
	} {
		t.Run(name, func(t *testing.T) {
			url := gateway(t, tc.rewrite)
			require.Equal(t, probe.Success, check(t, "url: %q, model: llama-3.3-70b", url).Outcome, "the stream itself is in order")

			r := harness.Check(t, "--config.file", harness.WriteFile(t, "config.yaml", advisedConfig(t, url))).Probes[0]
			if tc.caught == "" {
				assert.Equal(t, probe.Success, r.Outcome, r.Error)
				return
			}
			assert.Equal(t, probe.AssertionFailed, r.Outcome)
			assert.Contains(t, r.Error, tc.caught)
		})
	}
}

func TestNonceGetsPastAResponseCache(t *testing.T) {
	for prompt, second := range map[string]probe.Outcome{"{{nonce}} Count.": probe.NoTokens, "Count.": probe.Success} {
		var first sync.Once
		var cached string
		url := gateway(t, func(request, answer string) string { // the model dies after one answer
			if first.Do(func() { cached = request }); request == cached {
				return answer
			}
			return inventedStop
		})
		require.Equal(t, probe.Success, check(t, "url: %q, model: m, prompt: %q", url, prompt).Outcome)
		assert.Equal(t, second, check(t, "url: %q, model: m, prompt: %q", url, prompt).Outcome, prompt)
	}
}
