package api

import (
	"math"
	"net/url"

	"github.com/valyala/fastjson"

	"github.com/llmcanary/llmcanary/probe/internal/wire"
)

// Sampling is how an API is asked for its likeliest first token.
type Sampling struct {
	// Keys, for text, returns the request's keys for temperature 0 and, where the API has them
	// and top is not 0, for the log probabilities of that many candidates.
	Keys func(endpoint *url.URL, top int) map[string]any
	// Candidates, which is optional, reads those of the first token in an event or a whole answer.
	Candidates func(v *fastjson.Value) []Candidate
	// Unstreamed says that samples must come whole.
	Unstreamed bool
}

// Candidate is a token that the model weighed. Its Logprob is NaN if the server gave no number.
type Candidate struct {
	Token   string
	Logprob float64
}

// withLogprobs adds the keys that OpenAI's chat API made usual.
func withLogprobs(keys object, top int) object {
	if top > 0 {
		keys["logprobs"], keys["top_logprobs"] = true, top
	}
	return keys
}

// topLogprobs reads an entry in the form that OpenAI's chat API made usual.
func topLogprobs(entry *fastjson.Value) []Candidate {
	return each(entry.GetArray("top_logprobs"), func(c *fastjson.Value) Candidate {
		return Candidate{wire.Text(c, "token"), number(c.Get("logprob"))}
	})
}

func number(v *fastjson.Value) float64 {
	if !wire.Has(v, fastjson.TypeNumber) {
		return math.NaN()
	}
	if n, err := v.Float64(); err == nil {
		return n
	}
	return math.NaN()
}
