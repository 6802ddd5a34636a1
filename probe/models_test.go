package probe_test

import (
	"io"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llmcanary/llmcanary/probe"
)

func TestModels(t *testing.T) {
	everyKind := map[string]string{"/v1/models": `{"data":[
		{"id":"plain","object":"model"}, {"id":"anthropic","type":"model"},
		{"id":"together-chat","type":"chat"}, {"id":"together-embed","type":"embedding"}, {"id":"together-rerank","type":"rerank"}, {"id":"together-image","type":"image"},
		{"id":"litellm-chat","mode":"chat"}, {"id":"litellm-embed","mode":"embedding"}, {"id":"litellm-speech","mode":"audio_speech"},
		{"id":"lmstudio-vlm","type":"vlm","capabilities":["tool_use"]}, {"id":"lmstudio-embed","type":"embeddings"},
		{"id":"mistral-chat","type":"base","capabilities":{"completion_chat":true}}, {"id":"mistral-other","type":"base","capabilities":{"completion_chat":false}},
		{"id":"openrouter-both","architecture":{"output_modalities":["image","text"]}},
		{"id":"openrouter-embed","architecture":{"input_modalities":["text"],"output_modalities":["embeddings"]}}]}`}
	for name, c := range map[string]struct {
		api   string
		pages map[string]string
		want  []string
		says  string
	}{
		"openai":       {api: "openai-chat", pages: map[string]string{"/v1/models": `{"data":[{"id":"b"},{"id":"a"},{"id":"a"},{}]}`}, want: []string{"a", "b"}},
		"a bare array": {api: "openai-responses", pages: map[string]string{"/v1/models": `[{"id":"a"}]`}, want: []string{"a"}},
		"none":         {api: "openai-completions", pages: map[string]string{"/v1/models": `{"data":null}`}},
		"ollama":       {api: "ollama", pages: map[string]string{"/api/tags": `{"models":[{"name":"a:7b"}]}`}, want: []string{"a:7b"}},
		"anthropic's pages": {api: "anthropic", want: []string{"a", "b"}, pages: map[string]string{
			"/v1/models": `{"data":[{"id":"a"}],"has_more":true,"last_id":"a"}`, "/v1/models?after_id=a": `{"data":[{"id":"b"}],"has_more":false}`,
		}},
		"gemini's pages": {api: "gemini", want: []string{"a", "b"}, pages: map[string]string{
			"/v1beta/models":             `{"models":[{"name":"models/a"},{"name":"models/e","supportedGenerationMethods":["embedContent"]}],"nextPageToken":"t"}`,
			"/v1beta/models?pageToken=t": `{"models":[{"name":"models/b","supportedGenerationMethods":["generateContent"]}]}`,
		}},
		"ollama's capabilities": {api: "ollama", want: []string{"chat", "old", "unknown"}, pages: map[string]string{"/api/tags": `{"models":[
			{"name":"chat","capabilities":["completion","vision","audio"]}, {"name":"embed","capabilities":["embedding","tools"]},
			{"name":"paint","capabilities":["image"]}, {"name":"old"}, {"name":"unknown","capabilities":["new"]}]}`}},
		"ollama's families": {api: "ollama", want: []string{"chat"}, pages: map[string]string{"/api/tags": `{"models":[
			{"name":"chat","details":{"family":"llama"}}, {"name":"minilm","details":{"family":"bert"}}, {"name":"nomic","details":{"family":"nomic-bert-moe"}}]}`}},
		"chats":     {api: "openai-chat", pages: everyKind, want: []string{"anthropic", "litellm-chat", "lmstudio-vlm", "mistral-chat", "openrouter-both", "plain", "together-chat"}},
		"embedders": {api: "openai-embeddings", pages: everyKind, want: []string{"anthropic", "litellm-embed", "lmstudio-embed", "mistral-other", "openrouter-embed", "plain", "together-embed"}},
		"rerankers": {api: "rerank", pages: everyKind, want: []string{"anthropic", "mistral-other", "plain", "together-rerank"}},
		"a page of another kind": {api: "openai-chat", want: []string{"b"}, pages: map[string]string{
			"/v1/models": `{"data":[{"id":"a","type":"embedding"}],"has_more":true}`, "/v1/models?after=a": `{"data":[{"id":"b"}]}`,
		}},
		"pages in a circle": {api: "openai-chat", says: "do not end", pages: map[string]string{
			"/v1/models": `{"data":[{"id":"a"}],"has_more":true}`, "/v1/models?after=a": `{"data":[{"id":"a"}],"has_more":true}`,
		}},
		"a page is missing": {api: "openai-chat", says: "HTTP 404", pages: map[string]string{"/v1/models": `{"data":[{"id":"a"}],"has_more":true}`}},
		"not a list":        {api: "openai-chat", says: "not a model list: bad key [redacted]", pages: map[string]string{"/v1/models": "bad key " + testKey}},
		"too many values":   {api: "openai-chat", says: "JSON values", pages: map[string]string{"/v1/models": "[" + strings.Repeat("0,", 1<<19) + "0]"}},
		"too many names":    {api: "openai-chat", says: "100,000 names", pages: map[string]string{"/v1/models": "[" + strings.Repeat("0,", 100_000) + "0]"}},
		"too long a name":   {api: "openai-chat", says: "8 MiB", pages: map[string]string{"/v1/models": `[{"id":"` + strings.Repeat("a", 8<<20+1) + `"}]`}},
		"no list":           {api: "bedrock", says: "no model list"},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				p := newProber(t, probe.Target{API: c.api, APIKey: testKey, Transport: serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
					assert.Contains(t, r.Header.Get("Authorization")+r.Header.Get("X-Api-Key")+r.Header.Get("X-Goog-Api-Key"), testKey)
					if c.pages[r.RequestURI] == "" {
						w.WriteHeader(http.StatusNotFound)
					}
					_, _ = io.WriteString(w, c.pages[r.RequestURI])
				}))})
				got, err := p.Models(t.Context())
				if c.says != "" {
					require.ErrorContains(t, err, c.says)
				} else {
					require.NoError(t, err)
				}
				assert.Equal(t, c.want, got)
			})
		})
	}
}
