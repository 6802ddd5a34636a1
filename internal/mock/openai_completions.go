package mock

// openAICompletions has only text, so reasoning goes between <think> tags.
type openAICompletions struct{ openAI }

const completionChunk = "text_completion"

func (openAICompletions) open(*reply) string { return "" }

func (c openAICompletions) token(r *reply, i int) string {
	token := r.tokens[i]
	if r.kind == reasoning && i == 0 {
		token = "<think>" + token
	}
	if r.kind == reasoning && i == len(r.tokens)-1 && r.stop == stopNatural {
		token += "</think>"
	}
	return c.chunk(r, token, nil)
}

func (c openAICompletions) finish(r *reply) string {
	return c.chunk(r, "", openAIFinishReason(r)) + openAIEnd(r, completionChunk)
}

func (openAICompletions) chunk(r *reply, token string, finishReason any) string {
	return openAIChunk(r, completionChunk, object{"index": 0, "text": token, "logprobs": nil, "finish_reason": finishReason}).data()
}
