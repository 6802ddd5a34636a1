package providers

import (
	"net/http/httptest"
	"testing"

	cohere "github.com/cohere-ai/cohere-go/v2"
	cohereoption "github.com/cohere-ai/cohere-go/v2/option"
	coherev2 "github.com/cohere-ai/cohere-go/v2/v2"
	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/azure"
	"github.com/openai/openai-go/v3/option"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llmcanary/llmcanary/e2e/harness"
	"github.com/llmcanary/llmcanary/probe"
)

func TestEmbeddingsAgreeWithOpenAIsSDK(t *testing.T) {
	harness.Binary(t) // while HOME still leads to the build cache
	server := newRecorder(t, httptest.NewTLSServer)
	useCloudCredentials(t, server)
	for path, options := range map[string][]option.RequestOption{
		"/v1": {option.WithBaseURL(server.URL + "/v1"), option.WithAPIKey(apiKey)},
		"/openai/deployments/embed?api-version=2024-10-21": {azure.WithEndpoint(server.URL, "2024-10-21"), azure.WithAPIKey(apiKey)},
	} {
		want, err := call{client: server.client()}.openAI(options...).Embeddings.New(t.Context(), openai.EmbeddingNewParams{
			Model: "embed", Input: openai.EmbeddingNewParamsInputUnion{OfString: openai.String(prompt)}, EncodingFormat: openai.EmbeddingNewParamsEncodingFormatFloat,
		})
		require.NoError(t, err)
		require.Len(t, want.Data, 1)
		require.Len(t, want.Data[0].Embedding, 64)
		theirs := server.only(t)

		result := check(t, "api: openai-embeddings, url: %q, model: embed, api_key: %s, prompt: %q, expect: {dimensions: 64}%s",
			server.URL+path, apiKey, prompt, server.trust())
		require.Equal(t, probe.Success, result.Outcome, result.Error)
		assert.EqualValues(t, want.Usage.PromptTokens, *result.InputTokens)
		assertSameRequest(t, theirs, server.only(t), false)
	}
}

func TestRerankingAgreesWithCoheresSDK(t *testing.T) {
	server := newRecorder(t, httptest.NewServer)
	documents := []string{"Apples are red.", "The sky is blue."}
	client := coherev2.NewClient(
		cohereoption.WithBaseURL(server.URL), cohereoption.WithToken(apiKey), cohereoption.WithHTTPClient(server.client()), cohereoption.WithMaxAttempts(1))
	want, err := client.Rerank(t.Context(), &cohere.V2RerankRequest{Model: "rank", Query: "Is the sky blue?", Documents: documents})
	require.NoError(t, err)
	require.Len(t, want.Results, 2)
	require.Greater(t, want.Results[0].RelevanceScore, want.Results[1].RelevanceScore)
	theirs := server.only(t)

	result := check(t, "api: rerank, url: %q, model: rank, api_key: %s, prompt: 'Is the sky blue?', documents: [%q, %q]",
		server.URL+"/v2", apiKey, documents[0], documents[1])
	require.Equal(t, probe.Success, result.Outcome, result.Error)
	assert.Equal(t, documents[1], result.Output)
	assert.Equal(t, 1, want.Results[0].Index)
	assertSameRequest(t, theirs, server.only(t), false)
}
