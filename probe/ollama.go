package probe

import (
	"net/url"
	"strings"

	"github.com/valyala/fastjson"
)

func ollama() *api {
	return &api{
		name:        "ollama",
		endpoint:    ollamaEndpoint,
		headers:     bearer,
		body:        ollamaBody,
		contentType: "application/x-ndjson",
		events:      ndjsonEvents,
		decode:      decodeOllama,
		whole:       isWholeOllama,
		terminal:    `"done": true`,
		catalog:     &catalog{url: ollamaModelsURL, page: ollamaModels},
	}
}

func ollamaEndpoint(base url.URL, _ string) *url.URL {
	root := strings.TrimSuffix(strings.TrimSuffix(basePath(&base), "/api/chat"), "/api")
	return withPath(base, root+"/api/chat")
}

func ollamaBody(t *Target, _ *url.URL, messages []Message) object {
	body := object{"model": t.Model, "messages": messages, "stream": true, "options": object{"num_predict": t.MaxTokens}}
	if len(t.Tools) > 0 {
		body["tools"] = functionTools(t.Tools)
	}
	return body
}

func decodeOllama(f *facts, _ string, v *fastjson.Value) bool {
	message := v.Get("message")
	if !v.Exists("done") && !message.Exists("content") || v.Exists("type") || v.Exists("response") {
		return false
	}
	f.named(v.GetStringBytes("model"))
	f.reasoned(message.GetStringBytes("thinking"))
	f.said(message.GetStringBytes("content"))
	for _, call := range message.GetArray("tool_calls") {
		f.calledWhole(call.GetStringBytes("function", "name"), arguments(call.Get("function", "arguments")))
	}
	if v.GetBool("done") {
		f.finished(v.GetStringBytes("done_reason"))
		f.used(usage{input: count(v, "prompt_eval_count"), output: count(v, "eval_count")})
		f.ended()
	}
	return true
}

// isWholeOllama tells an answer in one object from the empty last line of a stream.
func isWholeOllama(v *fastjson.Value) bool {
	message := v.Get("message")
	return v.GetBool("done") && (text(message, "content")+text(message, "thinking") != "" || message.Exists("tool_calls", "0"))
}

func ollamaModelsURL(endpoint url.URL) *url.URL {
	return withPath(endpoint, strings.TrimSuffix(basePath(&endpoint), "/chat")+"/tags")
}

func ollamaModels(v *fastjson.Value) (names []string, next string, ok bool) {
	for _, model := range v.GetArray("models") {
		names = append(names, text(model, "name"))
	}
	return names, "", v.Exists("models")
}
