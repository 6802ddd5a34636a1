package fingerprint

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llmcanary/llmcanary/e2e/harness"
)

func TestAnEmbeddingModelOfAnotherSeedIsChanged(t *testing.T) {
	serve := func(model string) route {
		return to(harness.LlamaServerOf(t, model, "--embeddings", "--pooling", "mean", "--ctx-size", "1024"))
	}
	front := newFront(t)
	exporter := harness.Run(t, defaults+fmt.Sprintf("targets: [{name: embed, api: openai-embeddings, url: %q}]", front.URL))
	await(t, front.allow(200, serve(harness.TinyModel(t))))
	require.Equal(t, "same", statuses(t, exporter, "embed")[""].State)

	await(t, front.allow(200, serve(harness.TinyModel(t))))
	got := statuses(t, exporter, "embed")[""]
	t.Logf("after a restart: %+v", got)
	require.Equal(t, "same", got.State)

	await(t, front.allow(60, serve(harness.Weights{Seed: 2}.Write(t))))
	got = statuses(t, exporter, "embed")[""]
	t.Logf("with another seed: %+v", got)
	assert.Equal(t, "changed", got.State)
	assert.Contains(t, exporter.Log(), "the model has changed")
}
