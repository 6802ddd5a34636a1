package probe

import (
	"bytes"
	"cmp"
	"net/url"

	"github.com/valyala/fastjson"
)

func openAIResponses() *api {
	const suffix = "/responses"
	return &api{
		name:        "openai-responses",
		endpoint:    openAIEndpoint(suffix),
		headers:     openAIHeaders,
		body:        responsesBody,
		contentType: eventStreamType,
		events:      sseEvents,
		decode:      decodeResponses,
		whole:       func(v *fastjson.Value) bool { return text(v, "object") == "response" },
		terminal:    "response.completed",
		check:       checkResponses,
		catalog:     openAICatalog(suffix),
	}
}

func checkResponses(t *Target, base *url.URL, m *mistakes) {
	const floor = 16
	if t.MaxTokens > 0 && t.MaxTokens < floor && (isOpenAI(base) || isAzureHost(base)) {
		m.add("max_tokens", "must be at least %d for OpenAI's Responses API", floor)
	}
}

func responsesBody(t *Target, _ *url.URL, messages []Message) object {
	system, messages := splitSystem(messages)
	body := object{"model": t.Model, "input": messages, "max_output_tokens": t.MaxTokens, "stream": true, "store": false}
	if system != "" {
		body["instructions"] = system
	}
	if len(t.Tools) > 0 {
		body["tools"] = each(t.Tools, func(tool Tool) object {
			declaration := tool.declaration("parameters")
			// Strict is the default here alone, and refuses schemas that other APIs take.
			declaration["type"], declaration["strict"] = "function", false
			return declaration
		})
	}
	return body
}

func decodeResponses(f *facts, event string, v *fastjson.Value) bool {
	kind, ok := bytes.CutPrefix(typeOf(event, v), []byte("response."))
	if !ok {
		return false
	}
	delta, index := v.GetStringBytes("delta"), v.GetInt("output_index")
	switch string(kind) {
	case "output_text.delta", "refusal.delta":
		f.said(delta)
	case "reasoning_text.delta", "reasoning.delta":
		f.reasoned(delta)
	case "reasoning_summary_text.delta":
		f.summarised(delta)
	case "function_call_arguments.delta":
		f.called(index, nil, delta)
	case "function_call_arguments.done":
		f.calledWith(index, v.GetStringBytes("arguments"))
	case "output_item.done":
		f.calledWith(index, v.GetStringBytes("item", "arguments"))
	case "output_item.added":
		switch string(v.GetStringBytes("item", "type")) {
		case "function_call":
			f.called(index, v.GetStringBytes("item", "name"), nil)
		case "reasoning":
			f.reasonedUnseen()
		}
	case "created":
		f.named(v.GetStringBytes("response", "model"))
	case "completed", "incomplete", "failed":
		decodeFinalResponse(f, v.Get("response"), string(kind))
	}
	return true
}

// decodeFinalResponse trusts the status over the event's name: vLLM has sent
// response.completed for an incomplete response.
func decodeFinalResponse(f *facts, response *fastjson.Value, eventStatus string) {
	f.named(response.GetStringBytes("model"))
	f.used(usage{
		input:     count(response, "usage", "input_tokens"),
		output:    count(response, "usage", "output_tokens"),
		cached:    optionalCount(response, "usage", "input_tokens_details", "cached_tokens"),
		reasoning: optionalCount(response, "usage", "output_tokens_details", "reasoning_tokens"),
	})
	status := cmp.Or(text(response, "status"), eventStatus)
	if e, failed := errorIn(response); failed {
		f.failed(e)
	} else if status != "completed" && status != "incomplete" {
		f.failed(serverError{message: "the response ended with the status " + status})
	}
	f.finished([]byte(cmp.Or(text(response, "incomplete_details", "reason"), status)))
	f.ended()
}
