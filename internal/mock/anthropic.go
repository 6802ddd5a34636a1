package mock

import (
	"net/http"

	"github.com/llmcanary/llmcanary/internal/scenario"
)

type anthropic struct{}

func (anthropic) contentType() string     { return "text/event-stream" }
func (anthropic) requestIDHeader() string { return "Request-Id" }
func (anthropic) streamsByDefault() bool  { return false }

func (anthropic) open(r *reply) string {
	return object{"message": object{
		"id": "msg_" + r.id, "type": "message", "role": "assistant", "model": r.model, "content": []object{},
		"stop_reason": nil, "stop_sequence": nil, "usage": object{"input_tokens": r.inputTokens, "output_tokens": 0},
	}}.event("message_start") + object{}.event("ping")
}

func (anthropic) token(r *reply, i int) (events string) {
	var block, delta object
	switch r.kind {
	case text:
		block, delta = object{"type": "text", "text": ""}, object{"type": "text_delta", "text": r.tokens[i]}
	case reasoning:
		block, delta = object{"type": "thinking", "thinking": "", "signature": ""}, object{"type": "thinking_delta", "thinking": r.tokens[i]}
	case toolCall:
		block = object{"type": "tool_use", "id": "toolu_" + r.id, "name": r.tool, "input": object{}}
		delta = object{"type": "input_json_delta", "partial_json": r.tokens[i]}
	}
	if i == 0 {
		events = object{"index": 0, "content_block": block}.event("content_block_start")
	}
	return events + object{"index": 0, "delta": delta}.event("content_block_delta")
}

func (anthropic) finish(r *reply) (events string) {
	if len(r.tokens) > 0 {
		events = object{"index": 0}.event("content_block_stop")
	}
	why := [...]string{stopNatural: "end_turn", stopLimit: "max_tokens", stopFilter: "refusal", stopTool: "tool_use"}[r.stop]
	return events + object{
		"delta": object{"stop_reason": why, "stop_sequence": nil},
		"usage": object{"output_tokens": len(r.tokens)},
	}.event("message_delta") + object{}.event("message_stop")
}

func (a anthropic) fail(_ *reply, message string) string {
	return a.errorBody(http.StatusInternalServerError, message).event("error")
}

func (a anthropic) refuse(status int, message string) scenario.Scenario {
	return whole(status, "application/json", a.errorBody(status, message).String())
}

func (anthropic) errorBody(status int, message string) object {
	return object{"type": "error", "error": object{"type": namesOf(status).anthropic, "message": message}}
}
