package mock

import (
	"strings"

	"github.com/aws/smithy-go/eventstream"

	"github.com/llmcanary/llmcanary/internal/scenario"
)

type bedrock struct{}

func (bedrock) contentType() string     { return "application/vnd.amazon.eventstream" }
func (bedrock) requestIDHeader() string { return "X-Amzn-Requestid" }
func (bedrock) streamsByDefault() bool  { return true }

func (b bedrock) open(*reply) string {
	return b.frame("event", "messageStart", object{"role": "assistant"})
}

func (b bedrock) token(r *reply, i int) (frames string) {
	delta := object{"text": r.tokens[i]}
	switch r.kind {
	case reasoning:
		delta = object{"reasoningContent": delta}
	case toolCall:
		start := object{"toolUse": object{"toolUseId": "tooluse_" + r.id, "name": r.tool}}
		frames = b.frame("event", "contentBlockStart", object{"contentBlockIndex": 0, "start": start})
		delta = object{"toolUse": object{"input": r.tokens[i]}}
	}
	return frames + b.frame("event", "contentBlockDelta", object{"contentBlockIndex": 0, "delta": delta})
}

func (b bedrock) finish(r *reply) (frames string) {
	if len(r.tokens) > 0 {
		frames = b.frame("event", "contentBlockStop", object{"contentBlockIndex": 0})
	}
	why := [...]string{stopNatural: "end_turn", stopLimit: "max_tokens", stopFilter: "content_filtered", stopTool: "tool_use"}[r.stop]
	return frames + b.frame("event", "messageStop", object{"stopReason": why}) + b.frame("event", "metadata", object{
		"usage":   object{"inputTokens": r.inputTokens, "outputTokens": len(r.tokens), "totalTokens": r.inputTokens + len(r.tokens)},
		"metrics": object{"latencyMs": r.ttft.Milliseconds() + r.itl.Milliseconds()*int64(max(0, len(r.tokens)-1))},
	})
}

func (b bedrock) fail(_ *reply, message string) string {
	return b.frame("exception", "internalServerException", object{"message": message})
}

func (bedrock) refuse(status int, message string) scenario.Scenario {
	s := whole(status, "application/json", object{"message": message}.String())
	s.Headers["X-Amzn-Errortype"] = namesOf(status).aws
	return s
}

// frame encodes a message of the type "event" or "exception".
func (bedrock) frame(messageType, name string, payload object) string {
	message := eventstream.Message{Payload: []byte(payload.String())}
	message.Headers.Set(":"+messageType+"-type", eventstream.StringValue(name))
	message.Headers.Set(":content-type", eventstream.StringValue("application/json"))
	message.Headers.Set(":message-type", eventstream.StringValue(messageType))
	var frame strings.Builder
	if err := eventstream.NewEncoder().Encode(&frame, message); err != nil {
		panic(err) // only an oversized header or a failed write could cause it
	}
	return frame.String()
}
