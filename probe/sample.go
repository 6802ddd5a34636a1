package probe

import (
	"bytes"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/valyala/fastjson"

	"github.com/llmcanary/llmcanary/probe/internal/api"
	"github.com/llmcanary/llmcanary/probe/internal/wire"
)

// Sample is how a model begins its answer to a prompt, or how it embeds it. Its texts are masked and bounded.
type Sample struct {
	// Result is the request's. Unless it is a success the rest is empty, but a
	// success here may lack a token: that one was asked for is all that is judged.
	Result            Result
	Token             string
	IsWord            bool        // more than one token was asked for, and Token is their first word
	Candidates        []Candidate // as the server sent them, if it did
	Embedding         []float64
	SystemFingerprint string
}

// Candidate is a token that the model weighed. Its Logprob is NaN if the server gave no number.
type Candidate struct {
	Token   string
	Logprob float64
}

// Sample asks for one token at temperature 0 and, unless top is 0, for the log probabilities
// of that many candidates. Of an embedding model it asks for the vector. It uses the target's
// connection, credentials and extra body, and none of its prompts or checks. ok is false if
// ctx cut it short, or if the API has no samples: see [APIInfo].
func (p *Prober) Sample(ctx context.Context, prompt string, top int) (s Sample, ok bool) {
	if p.api.Sampling == nil {
		return s, false
	}
	sampler := p.sampler(prompt, top)
	s.Result = sampler.newResult()
	ok = sampler.ask(ctx, time.Time{}, &s.Result, sampler.newConversation().ask(), func(x *exchange) {
		v := sampler.judge(x, true)
		if p.api.Kind.Has(api.Text) && slices.Contains([]Outcome{TokenLimit, NoTokens, NoOutput}, v.outcome) { // one token may well be a space, or reasoning
			v = verdict{outcome: Success}
		}
		if sampler.report(&s.Result, x, v); !s.Result.Failed() {
			sampler.readSample(&s, x)
		}
	})
	return s, ok
}

// sampler returns a Prober for one request of [Prober.Sample], on p's connections.
func (p *Prober) sampler(prompt string, top int) *Prober {
	t := p.target
	t.Prompts, t.System, t.Messages, t.Turns, t.Tools, t.InputTokens, t.Cache = []string{prompt}, "", nil, nil, nil, 0, ""
	t.Images = nil
	t.Expect, t.SLO, t.Documents = Expect{}, SLO{}, nil
	t.Unstreamed = t.Unstreamed || p.api.Sampling.Unstreamed
	if p.api.Kind.Has(api.Text) {
		t.MaxTokens, t.ExtraBody = 1, overrule(withLimit(t.ExtraBody, 1), p.api.Sampling.Keys(p.endpoint, top))
		delete(t.ExtraBody, "min_tokens") // vLLM refuses one above the limit
	}
	a := t.protocol()
	return &Prober{target: t, api: a, base: p.base, endpoint: a.Endpoint(*p.base, t.Model), expect: t.Expect.compile(&mistakes{})}
}

// overrule lays our keys over a copy of the user's. One that the user removes stays
// removed, since that is how a server's refusal of it is dealt with.
func overrule(users, ours map[string]any) map[string]any {
	merged := make(map[string]any, len(users)+len(ours))
	maps.Copy(merged, users)
	for key, value := range ours {
		theirs, set := users[key]
		if inner, ok := value.(map[string]any); ok {
			object, _ := theirs.(map[string]any)
			value = overrule(object, inner)
		}
		if !set || theirs != nil {
			merged[key] = value
		}
	}
	return merged
}

// readSample reads the body again, so that the decoding of a probe's tokens has no part in this.
func (p *Prober) readSample(s *Sample, x *exchange) {
	if len(x.facts.Vectors) > 0 {
		s.Embedding = x.facts.Vectors[0]
	}
	text := x.facts.Output()                         // reasoning opens alike whatever the prompt and the model
	if words := bytes.Fields(text); len(words) > 0 { // an API may not stop at one token
		text = words[0]
	}
	s.Token, s.IsWord = x.mask.short(string(text), maxLabel), p.target.outputLimit() > 1

	if !p.api.Streams() {
		p.readCandidates(s, x.mask, x.body.Head)
		return
	}
	events := p.api.Events(bytes.NewReader(x.body.Head))
	for event, err := events.Next(); err == nil && len(s.Candidates) == 0; event, err = events.Next() {
		p.readCandidates(s, x.mask, event.Data)
	}
}

// readCandidates reads one event, or a whole answer.
func (p *Prober) readCandidates(s *Sample, mask masker, data []byte) {
	const maxCandidates = 32
	v, _ := fastjson.ParseBytes(data) // what does not parse holds nothing
	if name := wire.Text(v, "system_fingerprint"); name != "" {
		s.SystemFingerprint = mask.short(name, maxLabel)
	}
	if read := p.api.Sampling.Candidates; read != nil {
		found := read(v)
		for _, c := range found[:min(len(found), maxCandidates)] {
			s.Candidates = append(s.Candidates, Candidate{mask.short(c.Token, maxLabel), c.Logprob})
		}
	}
}
