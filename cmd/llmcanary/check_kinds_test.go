package main

import (
	"net/http/httptest"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llmcanary/llmcanary/internal/mock"
)

func TestCheckFingerprintsEveryKindThatHasOne(t *testing.T) {
	handler, err := mock.New(mock.Options{})
	require.NoError(t, err)
	server := httptest.NewServer(handler)
	defer server.Close()
	t.Chdir(t.TempDir())
	check := func(embedder, flags string) (code int, stdout, stderr string) {
		require.NoError(t, os.WriteFile("c.yaml", []byte(`
defaults: {url: '`+server.URL+`', model: m, connection: reuse}
targets: [{name: batch, stream: false}, {name: embed, api: openai-embeddings, model: `+embedder+`}, {name: rank, api: rerank}]`), 0o600))
		return runCheck(t.Context(), "--config.file c.yaml --fingerprint "+flags)
	}

	code, saved, stderr := check("old", "--output json")
	require.Zero(t, code, stderr)
	assert.Contains(t, stderr, "rank: rerank has no fingerprint")
	require.NoError(t, os.WriteFile("before.json", []byte(saved), 0o600))

	code, stdout, _ := check("old", "--baseline before.json")
	assert.Zero(t, code, stdout)
	code, stdout, _ = check("new", "--baseline before.json")
	assert.Equal(t, 1, code)
	assert.Regexp(t, `batch\s+model same(.|\n)*embed\s+model changed: distance .* by embeddings, threshold`, stdout)

	require.NoError(t, os.WriteFile("pinned.yaml", []byte(
		"targets: [{name: embed, url: '"+server.URL+"', api: openai-embeddings, model: new, fingerprint: {reference: before.json}}]"), 0o600))
	code, _, stderr = runCheck(t.Context(), "--config.file pinned.yaml")
	assert.Zero(t, code)
	assert.Contains(t, stderr, "embed: its fingerprint.reference is compared only with --fingerprint")
}

func TestCheckRefusesFlagsThatTheKindCannotHonour(t *testing.T) {
	for flags, want := range map[string]string{
		"--no-stream --slo.ttft 1s":              "--slo.ttft: needs a stream",
		"--api rerank --fingerprint":             "--fingerprint: cannot be taken of rerank",
		"--api rerank --stream":                  "--stream: rerank has no stream",
		"--api openai-embeddings --max-tokens 9": "max_tokens: needs an API that generates text",
		"--document a":                           "needs api: rerank",
	} {
		code, _, stderr := runCheck(t.Context(), unreadableKey+" "+flags)
		assert.Equal(t, exitUsage, code, flags)
		assert.Contains(t, stderr, want)
	}
}
