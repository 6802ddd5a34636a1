package probe

import (
	"bytes"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/valyala/fastjson"

	"github.com/llmcanary/llmcanary/probe/internal/wire"
)

// Sample is how a model begins its answer to a prompt. Its texts are masked and bounded.
type Sample struct {
	// Result is the request's. Unless it is a success the rest is empty, but a
	// success here may lack a token: that one was asked for is all that is judged.
	Result            Result
	Token             string
	Candidates        []Candidate // as the server sent them, if it did
	SystemFingerprint string
}

// Candidate is a token that the model weighed. Its Logprob is NaN if the server gave no number.
type Candidate struct {
	Token   string
	Logprob float64
}

// Sample asks for one token at temperature 0 and, unless top is 0, for the log probabilities
// of that many candidates. It uses the target's connection, credentials and extra body, and
// none of its prompts or checks. ok is false if ctx cut it short.
func (p *Prober) Sample(ctx context.Context, prompt string, top int) (s Sample, ok bool) {
	r := &s.Result
	*r = Result{Target: p.target.Name, Address: p.target.Address, Model: p.target.Model, API: p.target.API, TraceID: randomID(16), SpanID: randomID(8), Turn: 1}
	defer func() {
		if cause := recover(); cause != nil {
			reportPanic(r, cause)
			ok = true
		}
	}()
	sampler := p.sampler(prompt, top)
	x := sampler.measure(ctx, time.Time{}, sampler.newConversation().ask(), "00-"+r.TraceID+"-"+r.SpanID+"-01")
	defer x.body.Release()
	if x.err != nil && ctx.Err() != nil {
		return s, false
	}
	v := sampler.judge(x, true)
	if slices.Contains([]Outcome{TokenLimit, NoTokens, NoOutput}, v.outcome) { // one token may well be a space, or reasoning
		v = verdict{outcome: Success}
	}
	sampler.dropImpossibleUsage(x)
	if sampler.report(r, x, v); !r.Failed() {
		sampler.readSample(&s, x)
	}
	return s, true
}

// sampler returns a Prober for one request of [Prober.Sample], on p's connections.
func (p *Prober) sampler(prompt string, top int) *Prober {
	t := p.target
	t.Prompts, t.System, t.Messages, t.Turns, t.Tools, t.InputTokens, t.Cache = []string{prompt}, "", nil, nil, nil, 0, ""
	t.Expect, t.SLO, t.MaxTokens = Expect{}, SLO{}, 1
	t.ExtraBody = overrule(withLimit(t.ExtraBody, 1), p.api.Sampling.Keys(p.endpoint, top))
	return &Prober{target: t, api: p.api, base: p.base, endpoint: p.endpoint, expect: t.Expect.compile(&mistakes{})}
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
	const maxCandidates = 32
	text := x.facts.Output()                         // reasoning opens alike whatever the prompt and the model
	if words := bytes.Fields(text); len(words) > 0 { // an API may not stop at one token
		text = words[0]
	}
	s.Token = x.mask.short(string(text), maxLabel)

	events := p.api.Events(bytes.NewReader(x.body.Head))
	for event, err := events.Next(); err == nil && len(s.Candidates) == 0; event, err = events.Next() {
		v, _ := fastjson.ParseBytes(event.Data) // what does not parse holds nothing
		if name := wire.Text(v, "system_fingerprint"); name != "" {
			s.SystemFingerprint = x.mask.short(name, maxLabel)
		}
		if read := p.api.Sampling.Candidates; read != nil {
			found := read(v)
			for _, c := range found[:min(len(found), maxCandidates)] {
				s.Candidates = append(s.Candidates, Candidate{x.mask.short(c.Token, maxLabel), c.Logprob})
			}
		}
	}
}
