package probe

import (
	"net/url"

	"github.com/valyala/fastjson"
)

func openAICompletions() *api {
	const suffix = "/completions"
	return &api{
		name:        "openai-completions",
		endpoint:    openAIEndpoint(suffix),
		headers:     openAIHeaders,
		body:        completionsBody,
		contentType: eventStreamType,
		events:      sseEvents,
		decode:      decodeCompletions,
		whole:       func(v *fastjson.Value) bool { return v.Exists("choices", "0", "text") },
		terminal:    openAIDone,
		promptOnly:  true,
		catalog:     openAICatalog(suffix),
	}
}

func completionsBody(t *Target, _ *url.URL, messages []Message) object {
	return object{
		"model": t.Model, "prompt": messages[0].Content, "max_tokens": t.MaxTokens,
		"stream": true, "stream_options": object{"include_usage": true},
	}
}

func decodeCompletions(f *facts, _ string, v *fastjson.Value) bool {
	choice, ok := decodeChunk(f, v)
	f.said(choice.GetStringBytes("text"))
	return ok && (choice.Exists("text") || !choice.Exists("delta") && !choice.Exists("message"))
}
