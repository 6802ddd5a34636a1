package probe

import (
	"net/url"
	"strings"

	"github.com/valyala/fastjson"
)

func bedrock() *api {
	return &api{
		name:        "bedrock",
		endpoint:    bedrockEndpoint,
		headers:     bearer,
		body:        bedrockBody,
		contentType: "application/vnd.amazon.eventstream",
		events:      frameEvents,
		decode:      decodeBedrock,
		whole:       func(v *fastjson.Value) bool { return v.Exists("output", "message") },
		terminal:    "metadata",
		check:       checkBedrock,
		readable:    transcribeFrames,
	}
}

func checkBedrock(t *Target, _ *url.URL, m *mistakes) {
	if t.Expect.Model != "" {
		m.add("expect.model", "cannot be checked: Bedrock's stream does not name its model")
	}
}

func bedrockEndpoint(base url.URL, model string) *url.URL {
	path := basePath(&base)
	if strings.HasSuffix(path, "/converse") {
		path += "-stream"
	} else if !strings.HasSuffix(path, "/converse-stream") {
		// A model may be an ARN. The AWS SDKs escape its colons as well as its slashes.
		path += "/model/" + strings.ReplaceAll(url.PathEscape(model), ":", "%3A") + "/converse-stream"
	}
	return withPath(base, path)
}

func bedrockBody(t *Target, _ *url.URL, messages []Message) object {
	system, messages := splitSystem(messages)
	body := object{
		"inferenceConfig": object{"maxTokens": t.MaxTokens},
		"messages": each(messages, func(m Message) object {
			return object{"role": m.Role, "content": []object{{"text": m.Content}}}
		}),
	}
	if system != "" {
		body["system"] = []object{{"text": system}}
	}
	if len(t.Tools) > 0 {
		body["toolConfig"] = object{"tools": each(t.Tools, func(tool Tool) object {
			spec := tool.declaration("inputSchema")
			spec["inputSchema"] = object{"json": tool.Parameters}
			return object{"toolSpec": spec}
		})}
	}
	return body
}

func decodeBedrock(f *facts, event string, v *fastjson.Value) bool {
	index := v.GetInt("contentBlockIndex")
	switch event {
	case "messageStart", "contentBlockStop":
	case "contentBlockStart":
		f.called(index, v.GetStringBytes("start", "toolUse", "name"), nil)
		f.calledWith(index, []byte(noArguments))
	case "contentBlockDelta":
		delta := v.Get("delta")
		f.said(delta.GetStringBytes("text"))
		if reasoning := delta.Get("reasoningContent"); reasoning != nil {
			f.reasonedUnseen()
			f.reasoned(reasoning.GetStringBytes("text"))
		}
		f.called(index, nil, delta.GetStringBytes("toolUse", "input"))
	case "messageStop":
		f.finished(v.GetStringBytes("stopReason"))
	case "metadata":
		cached := optionalCount(v, "usage", "cacheReadInputTokens")
		f.used(usage{
			input:  count(v, "usage", "inputTokens") + cached.n + count(v, "usage", "cacheWriteInputTokens"),
			output: count(v, "usage", "outputTokens"),
			cached: cached,
		})
		if f.finish.reason != "" {
			f.ended()
		}
	default:
		return false
	}
	return true
}
