package sampling

import (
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
