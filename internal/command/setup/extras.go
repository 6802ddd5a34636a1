package setup

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/llmcanary/llmcanary/internal/capability"
	"github.com/llmcanary/llmcanary/internal/fingerprint"
	"github.com/llmcanary/llmcanary/internal/fingerprint/sampling"
	"github.com/llmcanary/llmcanary/internal/llmapi"
	"github.com/llmcanary/llmcanary/internal/text"
	"github.com/llmcanary/llmcanary/probe"
)

// longestRead is how long a server may take over the long prompt. On one with a single slot, probes wait for it.
const longestRead = 15 * time.Second

// tryExtras turns on the fingerprint and the capabilities, as far as they work.
func (s *Setup) tryExtras(ctx context.Context, m *model) {
	if m.miscount || ctx.Err() != nil {
		return
	}
	p, err := s.prober(m.keys)
	if err != nil { // it has been probed with these settings
		return
	}
	defer p.Close()
	defer s.takeTurn()()
	api, _ := llmapi.Named(p.Target().API)
	if api.Sampling != nil {
		s.tryFingerprint(ctx, m, p)
	}
	if s.Capabilities && capability.Applies(p.Target().API) {
		s.tryCapabilities(ctx, m, p)
	}
}

// tryFingerprint surveys the model only until the answers are of use.
func (s *Setup) tryFingerprint(ctx context.Context, m *model, p *probe.Prober) {
	survey := fingerprint.NewSurvey()
	_, err := survey.Profile()
	for more := true; more && err != nil && ctx.Err() == nil; {
		s.patiently(ctx, func() (r probe.Result) {
			var q fingerprint.Request
			if q, more = survey.Next(); more {
				r, _ = sampling.Send(ctx, p, q, survey)
			}
			return r
		})
		_, err = survey.Profile()
	}
	if m.keys["fingerprint"] = err == nil; err != nil {
		m.note("No fingerprint: %s", text.ClipMiddle(err.Error(), maxQuote))
	}
}

func (s *Setup) tryCapabilities(ctx context.Context, m *model, p *probe.Prober) {
	o := capability.Options{Names: capability.Names()}
	if took := s.timeToRead(ctx, m); took > longestRead {
		o.Names = slices.DeleteFunc(o.Names, capability.Name.IsLong)
		m.note("long_context and prompt_cache were not tried: their prompt would hold the server up for about %s.", seconds(took))
	}
	ask := func(ctx context.Context, q probe.Question) (probe.Answer, bool) { return s.ask(ctx, p, q) }
	var working []any
	others := map[capability.State][]string{}
	for _, r := range capability.Round(ctx, ask, p.Target(), o, nil) {
		switch r.State {
		case capability.Works:
			working = append(working, string(r.Name))
		case capability.Broken:
			m.note("BROKEN, so not watched: %s: %s", r.Name, text.ClipMiddle(r.Reason, maxQuote))
		default:
			others[r.State] = append(others[r.State], string(r.Name))
		}
	}
	for _, state := range capability.States() {
		if len(others[state]) > 0 {
			m.note("Not watched, as %s: %s.", state, strings.Join(others[state], ", "))
		}
	}
	if len(working) == len(capability.Names()) {
		m.keys["capabilities"] = true
	} else if len(working) > 0 {
		m.keys["capabilities"] = working
	}
	if ctx.Err() == nil {
		s.progress.say("%s: %d of %d capabilities work", m.name, len(working), len(o.Names))
	}
}

// timeToRead predicts what the long prompt would add to a request, from one of a tenth of its size.
func (s *Setup) timeToRead(ctx context.Context, m *model) time.Duration {
	const scale = 10
	p, err := s.prober(merged(m.keys, keys{"input_tokens": capability.DefaultContext / scale}))
	if err != nil {
		return 0
	}
	defer p.Close()
	usual, least := summarize(m.results), time.Duration(0)
	for try := range 2 { // one slow answer may be chance
		var took time.Duration
		for r := range p.Run(ctx) {
			if s.progress.count(); r.TTFT != nil && usual.TTFT != nil {
				took = time.Duration(scale * (*r.TTFT - usual.TTFT.P50) * float64(time.Second))
			} else {
				took = time.Duration(scale * (r.Duration - usual.E2EL.P50) * float64(time.Second))
			}
		}
		if try == 0 || took < least {
			least = took
		}
		if least <= longestRead {
			break
		}
	}
	return least
}
