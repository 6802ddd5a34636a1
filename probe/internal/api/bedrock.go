package api

import (
	"net/url"
	"strings"

	"github.com/valyala/fastjson"

	"github.com/llmcanary/llmcanary/probe/internal/wire"
)

func bedrock() *API {
	return &API{
		Protocol: wire.Protocol{
			Name:        "bedrock",
			ContentType: "application/vnd.amazon.eventstream",
			Events:      wire.FrameEvents,
			Decode:      decodeBedrock,
			Whole:       func(v *fastjson.Value) bool { return v.Exists("output", "message") },
			Terminal:    "metadata",
			Readable:    wire.TranscribeFrames,
		},
		Operation: "chat",
		Provider:  "aws.bedrock",
		Vendor: Vendor{
			Name:         "Bedrock",
			URLs:         []string{"https://bedrock-runtime.REGION.amazonaws.com", "https://bedrock-runtime-fips.REGION.amazonaws.com"},
			KeyVariables: []string{"AWS_BEARER_TOKEN_BEDROCK"},
		},
		Endpoint: bedrockEndpoint,
		Headers:  bearer,
		body:     bedrockBody,
		Sampling: Sampling{Keys: func(*url.URL, int) object { return object{"inferenceConfig": object{"temperature": 0}} }},
		Check:    checkBedrock,
	}
}

func checkBedrock(s Settings) (key, problem string) {
	if s.ExpectsModel {
		return "expect.model", "cannot be checked: Bedrock's stream does not name its model"
	}
	return "", ""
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

func bedrockBody(r *Request) object {
	system, messages := splitSystem(r.Messages)
	body := object{
		"inferenceConfig": object{"maxTokens": r.MaxTokens},
		"messages": each(messages, func(m Message) object {
			return object{"role": m.Role, "content": []object{{"text": m.Content}}}
		}),
	}
	if system != "" {
		body["system"] = []object{{"text": system}}
	}
	if len(r.Tools) > 0 {
		body["toolConfig"] = object{"tools": each(r.Tools, func(tool Tool) object {
			spec := tool.declaration("inputSchema")
			spec["inputSchema"] = object{"json": tool.Parameters}
			return object{"toolSpec": spec}
		})}
	}
	return body
}

func decodeBedrock(f *wire.Facts, event string, v *fastjson.Value) bool {
	index := v.GetInt("contentBlockIndex")
	switch event {
	case "messageStart", "contentBlockStop":
	case "contentBlockStart":
		f.AddToolCall(index, v.GetStringBytes("start", "toolUse", "name"), nil)
		f.SetToolArguments(index, []byte(wire.NoArguments))
	case "contentBlockDelta":
		delta := v.Get("delta")
		f.AddValue(delta.Get("text"))
		if reasoning := delta.Get("reasoningContent"); reasoning != nil {
			f.MarkReasoning()
			f.AddReasoningUnder([]byte("reasoningContent"), reasoning)
		}
		f.AddToolCall(index, nil, delta.GetStringBytes("toolUse", "input"))
		f.AddUnknownKeys(delta)
	case "messageStop":
		f.SetFinish(v.GetStringBytes("stopReason"))
	case "metadata":
		cached := wire.OptionalCount(v, "usage", "cacheReadInputTokens")
		f.SetUsage(wire.Usage{
			Input:  wire.Count(v, "usage", "inputTokens") + cached.N + wire.Count(v, "usage", "cacheWriteInputTokens"),
			Output: wire.Count(v, "usage", "outputTokens"),
			Cached: cached,
		})
		f.Timing.Total = v.GetFloat64("metrics", "latencyMs") / 1e3
		if f.Finish.Reason != "" {
			f.SetDone()
		}
	default:
		return false
	}
	return true
}
