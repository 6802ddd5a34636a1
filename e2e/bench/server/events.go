package main

import "fmt"

// chunk has the fields that OpenAI sends with every token.
const chunk = `data: {"id":"chatcmpl-B9MHDbslfkBeAs8l4bebGdFOJ6PeG","object":"chat.completion.chunk","created":1741570283,` +
	`"model":"bench","service_tier":"default","system_fingerprint":"fp_fc9f1d7035","choices":[%s],"usage":%s}` + "\n\n"

func tokenEvents(n int) [][]byte {
	events := make([][]byte, n)
	for i := range events {
		choice := fmt.Sprintf(`{"index":0,"delta":{"content":" %d,"},"logprobs":null,"finish_reason":null}`, i+1)
		events[i] = fmt.Appendf(nil, chunk, choice, "null")
	}
	return events
}

// ending is what follows n tokens: the finish, the usage and the terminal event.
func ending(n int) []byte {
	b := fmt.Appendf(nil, chunk, `{"index":0,"delta":{},"logprobs":null,"finish_reason":"length"}`, "null")
	b = fmt.Appendf(b, chunk, "", fmt.Sprintf(`{"prompt_tokens":20,"completion_tokens":%d,"total_tokens":%d}`, n, n+20))
	return append(b, "data: [DONE]\n\n"...)
}
