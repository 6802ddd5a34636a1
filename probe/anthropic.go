package probe

import (
	"net/http"
	"net/url"
	"strings"

	"github.com/valyala/fastjson"
)

func anthropic() *api {
	return &api{
		name:        "anthropic",
		endpoint:    anthropicEndpoint,
		headers:     anthropicHeaders,
		body:        anthropicBody,
		contentType: eventStreamType,
		events:      sseEvents,
		decode:      decodeAnthropic,
		whole:       func(v *fastjson.Value) bool { return text(v, "type") == "message" },
		terminal:    "message_stop",
		catalog:     &catalog{url: anthropicModelsURL, page: pageOfIDs, cursor: "after_id"},
	}
}

func anthropicEndpoint(base url.URL, model string) *url.URL {
	path := basePath(&base)
	switch {
	case strings.HasSuffix(path, "/messages"), strings.HasSuffix(path, ":streamRawPredict"):
	case isVertex(&base):
		path = vertexPath(path, "anthropic", model, "streamRawPredict")
	default:
		path = strings.TrimSuffix(path, "/v1") + "/v1/messages"
	}
	return withPath(base, path)
}

func anthropicModelsURL(endpoint url.URL) *url.URL {
	if isVertex(&endpoint) {
		return nil
	}
	return withPath(endpoint, strings.TrimSuffix(basePath(&endpoint), "/messages")+"/models")
}

func anthropicHeaders(h http.Header, endpoint *url.URL, key string) {
	if isVertex(endpoint) { // it takes the version in the body
		bearer(h, endpoint, key)
		return
	}
	h.Set("Anthropic-Version", "2023-06-01")
	if key != "" {
		h.Set("X-Api-Key", key)
	}
}

func anthropicBody(t *Target, endpoint *url.URL, messages []Message) object {
	system, messages := splitSystem(messages)
	body := object{"messages": messages, "max_tokens": t.MaxTokens, "stream": true}
	if isVertex(endpoint) {
		body["anthropic_version"] = "vertex-2023-10-16"
	} else {
		body["model"] = t.Model
	}
	if system != "" {
		body["system"] = system
	}
	if len(t.Tools) > 0 {
		body["tools"] = each(t.Tools, func(tool Tool) object { return tool.declaration("input_schema") })
	}
	return body
}

func decodeAnthropic(f *facts, event string, v *fastjson.Value) bool {
	index := v.GetInt("index")
	switch string(typeOf(event, v)) {
	case "message_start":
		f.named(v.GetStringBytes("message", "model"))
		u := anthropicUsage(v.Get("message", "usage"))
		u.output = 0 // a placeholder, which would hide the tokens of a stream that is cut
		f.used(u)
	case "content_block_start":
		block := v.Get("content_block")
		switch string(block.GetStringBytes("type")) {
		case "text":
			f.said(block.GetStringBytes("text"))
		case "thinking", "redacted_thinking":
			f.reasonedUnseen()
			f.summarised(block.GetStringBytes("thinking"))
		case "tool_use", "server_tool_use":
			f.called(index, block.GetStringBytes("name"), nil)
			f.calledWith(index, arguments(block.Get("input")))
		}
	case "content_block_delta":
		delta := v.Get("delta")
		f.said(delta.GetStringBytes("text"))
		f.summarised(delta.GetStringBytes("thinking"))
		f.called(index, nil, delta.GetStringBytes("partial_json"))
	case "content_block_stop":
	case "message_delta":
		f.finished(v.GetStringBytes("delta", "stop_reason"))
		f.used(anthropicUsage(v.Get("usage")))
	case "message_stop":
		f.ended()
	default:
		return false
	}
	return true
}

func anthropicUsage(v *fastjson.Value) usage {
	cached := optionalCount(v, "cache_read_input_tokens")
	return usage{
		input:     count(v, "input_tokens") + cached.n + count(v, "cache_creation_input_tokens"),
		output:    count(v, "output_tokens"),
		cached:    cached,
		reasoning: optionalCount(v, "output_tokens_details", "thinking_tokens"),
	}
}
