package mock

import (
	"encoding/json"

	"github.com/llmcanary/llmcanary/internal/scenario"
)

type ollama struct{}

func (ollama) contentType() string     { return "application/x-ndjson" }
func (ollama) requestIDHeader() string { return "X-Request-Id" }
func (ollama) streamsByDefault() bool  { return true }

func (ollama) open(*reply) string { return "" }

func (o ollama) token(r *reply, i int) string {
	var line object
	switch r.kind {
	case text:
		line = o.line(r, "content", r.tokens[i])
	case reasoning:
		line = o.line(r, "thinking", r.tokens[i])
	case toolCall:
		line = o.line(r, "tool_calls", []object{{"function": object{"name": r.tool, "arguments": json.RawMessage(r.tokens[i])}}})
	}
	return line.String() + "\n"
}

func (o ollama) finish(r *reply) string {
	line := o.line(r, "content", "")
	// Ollama has no filter of its own, so that reason is borrowed from OpenAI.
	line["done_reason"] = [...]string{stopNatural: "stop", stopLimit: "length", stopFilter: "content_filter", stopTool: "stop"}[r.stop]
	line["done"], line["prompt_eval_count"], line["eval_count"] = true, r.inputTokens, len(r.tokens)
	return line.String() + "\n"
}

func (ollama) fail(_ *reply, message string) string { return object{"error": message}.String() + "\n" }

func (ollama) refuse(status int, message string) scenario.Scenario {
	return whole(status, "application/json", object{"error": message}.String())
}

// line is a line whose message has one member set.
func (ollama) line(r *reply, key string, value any) object {
	message := object{"role": "assistant", "content": ""}
	message[key] = value
	return object{"model": r.model, "created_at": r.created.UTC(), "message": message, "done": false}
}
