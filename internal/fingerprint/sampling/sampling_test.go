package sampling

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llmcanary/llmcanary/internal/fingerprint"
	"github.com/llmcanary/llmcanary/probe"
)

// gateway answers with one token and these headers.
type gateway http.Header

func (g gateway) RoundTrip(*http.Request) (*http.Response, error) {
	const stream = `data: {"model":"m","system_fingerprint":"fp_1","choices":[{"delta":{"content":"Cat"},"finish_reason":"length"}],` +
		`"usage":{"prompt_tokens":9,"completion_tokens":1}}` + "\n\ndata: [DONE]\n\n"
	return &http.Response{StatusCode: http.StatusOK, Header: http.Header(g), Body: io.NopCloser(strings.NewReader(stream))}, nil
}

func survey(t *testing.T, g gateway) (*fingerprint.Profile, error) {
	p, err := probe.New(probe.Target{URL: "http://llm.test", Model: "m", Transport: g})
	require.NoError(t, err)
	s := fingerprint.NewSurvey()
	for q, ok := s.Next(); ok; q, ok = s.Next() {
		Send(t.Context(), p, q, s)
	}
	return s.Profile()
}

func TestWhatTheServerNamesIsKept(t *testing.T) {
	profile, err := survey(t, gateway{"X-Litellm-Model-Api-Base": {"http://backend:8000"}})
	require.NoError(t, err)
	assert.Equal(t, fingerprint.Context{InputTokens: 9, Model: "m", SystemFingerprint: "fp_1", ServedBy: "http://backend:8000"}, profile.Prompts[0].Context)
}

func TestACachedAnswerTellsNothing(t *testing.T) {
	_, err := survey(t, gateway{"X-Litellm-Cache-Key": {"abc"}})
	assert.ErrorContains(t, err, "cache answers them")
}

// responses is a Responses API whose model says "Ele", "phant". It fails while failures lasts.
type responses struct{ failures int }

func (s *responses) RoundTrip(r *http.Request) (*http.Response, error) {
	if s.failures--; s.failures >= 0 {
		return &http.Response{StatusCode: http.StatusTooManyRequests, Body: http.NoBody}, nil
	}
	text := "Ele"
	if body, _ := io.ReadAll(r.Body); strings.Contains(string(body), `"max_output_tokens":16`) {
		text += "phant"
	}
	answer := fmt.Sprintf(`{"status":"completed","output":[{"type":"message","content":[{"type":"output_text","text":%q}]}]}`, text)
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(answer))}, nil
}

func TestTheLongerAnswersAfterAFewFailuresAreNoChange(t *testing.T) {
	server := &responses{}
	p, err := probe.New(probe.Target{API: "openai-responses", URL: "http://llm.test", Model: "m", Unstreamed: true, Transport: server})
	require.NoError(t, err)
	r := fingerprint.NewGroup(fingerprint.Memory{}, func(fingerprint.Memory) {}).Replica("")
	for range 2 { // while it learns, and then after
		server.failures = 3
		for range 250 {
			Send(t.Context(), p, r.Next(), r)
			require.NotEqual(t, fingerprint.Changed, r.Status().State)
		}
		assert.Equal(t, fingerprint.Same, r.Status().State)
	}
}
