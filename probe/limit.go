package probe

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"

	"github.com/llmcanary/llmcanary/probe/internal/wire"
)

// outputLimit is the most tokens that a request asks for: max_tokens, or what extra_body sets in its place.
func (t *Target) outputLimit() int {
	if limit := limitIn(t.ExtraBody); limit > 0 {
		return limit
	}
	return t.MaxTokens
}

func limitIn(body map[string]any) (limit int) {
	for key, value := range body {
		if inner, ok := value.(map[string]any); ok {
			limit = max(limit, limitIn(inner))
		} else if isLimit(key) {
			number, _ := json.Marshal(value) // New has checked that it can be
			n, _ := strconv.Atoi(string(number))
			limit = max(limit, n)
		}
	}
	return limit
}

// withLimit returns a copy of body in which each limit on the answer is that.
func withLimit(body map[string]any, limit int) map[string]any {
	body = maps.Clone(body)
	for key, value := range body {
		if inner, ok := value.(map[string]any); ok {
			body[key] = withLimit(inner, limit)
		} else if isLimit(key) && value != nil {
			body[key] = limit
		}
	}
	return body
}

func isLimit(key string) bool {
	return slices.Contains([]string{"max_tokens", "max_completion_tokens", "max_output_tokens", "maxOutputTokens", "maxTokens", "num_predict"}, key)
}

// dropImpossibleUsage forgets a server's counts if no request of this size could have
// had them. They would flatter TPOT, and swell the counters of tokens and cost.
func (p *Prober) dropImpossibleUsage(x *exchange) {
	// A token is at least a byte. This leaves room for a prompt that a gateway adds, and for hidden reasoning.
	const unseen = 1 << 18
	if u := x.facts.Usage; u.Input > len(x.sentBody)+unseen+MaxImageTokens*len(p.images) || u.Output > max(p.target.outputLimit(), x.body.Total)+unseen {
		x.facts.Usage = wire.Usage{}
	}
}
