package mock

type openAIChat struct{ openAI }

const chatChunk = "chat.completion.chunk"

func (c openAIChat) open(r *reply) string {
	delta := object{"role": "assistant"}
	if r.emptyContent {
		delta["content"] = ""
	}
	return c.chunk(r, delta, nil)
}

func (c openAIChat) token(r *reply, i int) string {
	switch r.kind {
	case reasoning:
		return c.chunk(r, object{"reasoning_content": r.tokens[i]}, nil)
	case toolCall:
		call := object{"index": 0, "id": "call_" + r.id, "type": "function", "function": object{"name": r.tool, "arguments": r.tokens[i]}}
		return c.chunk(r, object{"tool_calls": []object{call}}, nil)
	default:
		return c.chunk(r, object{"content": r.tokens[i]}, nil)
	}
}

func (c openAIChat) finish(r *reply) string {
	return c.chunk(r, object{}, openAIFinishReason(r)) + openAIEnd(r, chatChunk)
}

func (openAIChat) chunk(r *reply, delta object, finishReason any) string {
	return openAIChunk(r, chatChunk, object{"index": 0, "delta": delta, "finish_reason": finishReason}).data()
}
