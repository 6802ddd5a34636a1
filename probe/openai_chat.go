package probe

import (
	"net/url"

	"github.com/valyala/fastjson"
)

func openAIChat() *api {
	const suffix = "/chat/completions"
	return &api{
		name:        defaultAPI,
		endpoint:    openAIEndpoint(suffix),
		headers:     openAIHeaders,
		body:        chatBody,
		contentType: eventStreamType,
		events:      sseEvents,
		decode:      decodeChat,
		whole:       func(v *fastjson.Value) bool { return v.Exists("choices", "0", "message") },
		terminal:    openAIDone,
		catalog:     openAICatalog(suffix),
	}
}

func chatBody(t *Target, endpoint *url.URL, messages []Message) object {
	body := object{"model": t.Model, "messages": messages, "stream": true, "stream_options": object{"include_usage": true}}
	if under(endpoint, "mistral.ai") { // it has refused this key, and sends usage unasked
		delete(body, "stream_options")
	}
	// OpenAI's reasoning models refuse max_tokens, and many other servers know nothing else.
	limit, other := "max_tokens", "max_completion_tokens"
	if isOpenAI(endpoint) || isAzureHost(endpoint) {
		limit, other = other, limit
	}
	if t.ExtraBody[other] == nil {
		body[limit] = t.MaxTokens
	}
	if len(t.Tools) > 0 {
		body["tools"] = functionTools(t.Tools)
	}
	return body
}

func functionTools(tools []Tool) []object {
	return each(tools, func(tool Tool) object {
		return object{"type": "function", "function": tool.declaration("parameters")}
	})
}

func decodeChat(f *facts, _ string, v *fastjson.Value) bool {
	choice, ok := decodeChunk(f, v)
	delta := choice.Get("delta")
	if delta == nil {
		return ok && !choice.Exists("text") && !choice.Exists("message")
	}
	content := delta.Get("content")
	// Some servers send the same reasoning under both keys.
	reasoning := delta.Get("reasoning_content")
	if len(reasoning.GetStringBytes()) == 0 && has(delta, fastjson.TypeString, "reasoning") {
		reasoning = delta.Get("reasoning")
	}
	f.reasoned(reasoning.GetStringBytes())
	if !f.isToken() { // OpenRouter's list, which mostly repeats "reasoning"
		for _, detail := range delta.GetArray("reasoning_details") {
			f.reasoned(detail.GetStringBytes("text"))
			f.summarised(detail.GetStringBytes("summary"))
		}
	}
	f.said(content.GetStringBytes())
	decodeContentParts(f, content.GetArray())
	f.said(delta.GetStringBytes("refusal"))
	for _, call := range delta.GetArray("tool_calls") {
		f.called(call.GetInt("index"), call.GetStringBytes("function", "name"), arguments(call.Get("function", "arguments")))
	}
	if call := delta.Get("function_call"); call != nil {
		f.called(0, call.GetStringBytes("name"), arguments(call.Get("arguments")))
	}
	if !f.isToken() && (has(content, fastjson.TypeString) || has(reasoning, fastjson.TypeString)) &&
		string(v.GetStringBytes("object")) == "chat.completion.chunk" && len(choice.GetStringBytes("finish_reason")) == 0 {
		f.saidNothing()
	}
	return true
}

// decodeContentParts reads content that is a list, as Mistral sends it.
func decodeContentParts(f *facts, parts []*fastjson.Value) {
	for _, part := range parts {
		f.reasoned(part.GetStringBytes("thinking"))
		for _, thought := range part.GetArray("thinking") {
			f.reasoned(thought.GetStringBytes("text"))
		}
		f.said(part.GetStringBytes("text"))
	}
}
