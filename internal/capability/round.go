package capability

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/llmcanary/llmcanary/internal/llmapi"
	"github.com/llmcanary/llmcanary/probe"
)

// Ask sends one request, as [probe.Prober.Ask] does. Calls may overlap. If it returns
// false, as for a pause or a spent budget, the round ends and leaves the other states alone.
type Ask func(context.Context, probe.Question) (probe.Answer, bool)

// Report is a capability after a round.
type Report struct {
	Record
	// Exchange holds the requests behind Reason. It is empty if the round had no result.
	Exchange []probe.Result `json:"exchange,omitempty"`
}

// Round checks a replica, and returns a report for each capability of o. t is its target, as
// [probe.Prober.Target] gives it, and known has the records of its last round, if any.
func Round(ctx context.Context, ask Ask, t probe.Target, o Options, known []Record) (reports []Report) {
	r := &round{
		Options: o, room: max(usualRoom, llmapi.OutputLimit(t.ExtraBody, t.MaxTokens)),
		timeout: 2 * t.Timeout, // the target's own are set for a short prompt and a short answer
		request: func(q probe.Question) (probe.Answer, bool) { return ask(ctx, q) },
		waitUntil: func(at time.Time) {
			select {
			case <-ctx.Done():
			case <-time.After(time.Until(at)):
			}
		},
	}
	r.api, _ = llmapi.Named(t.API)
	for _, c := range checks() {
		if !o.has(c.name) {
			continue
		}
		record := NewRecord(c.name)
		if i := slices.IndexFunc(known, func(k Record) bool { return k.Name == c.name }); i >= 0 {
			record = known[i]
		}
		if c.name == PromptCache {
			r.cacheMissed = record.State == Broken || record.State == Unsupported
		}
		reports = append(reports, r.check(c, record))
	}
	return reports
}

type round struct {
	Options
	api       *llmapi.API
	timeout   time.Duration
	request   func(probe.Question) (probe.Answer, bool)
	waitUntil func(time.Time)

	cacheMissed bool        // in the latest try of prompt_cache, be it of an earlier round
	long        *longPrompt // the last that was sent with a mark for the cache
	outages     []*finding  // of the checks just before this one

	mu       sync.Mutex // protects the fields below
	room     int        // the limit on an answer
	exchange []probe.Result
	ended    bool // Ask has returned false
}

// check tries a capability until its record needs no more.
func (r *round) check(c check, record Record) Report {
	report := Report{Record: record}
	for n, again := 1, true; again; n++ {
		r.exchange = nil
		began := time.Now()
		f := r.try(c)
		if again = report.learn(*f, n); f.kind == outage {
			// Probes wait for each try, so only a quick failure is worth another.
			if again && !r.ended && len(r.exchange) > 0 && time.Since(began) < r.timeout/8 {
				r.waitUntil(time.Now().Add(time.Duration(n) * time.Second))
				continue
			}
			if !c.name.IsLong() { // a server that is too slow for those can still do the others
				r.outages = append(r.outages, f)
			}
			break
		}
		r.outages = nil
		if f.kind != unclear || !report.Worked {
			report.CheckedAt, report.Exchange = time.Now(), r.exchange
		}
	}
	if report.State != record.State || report.Since.IsZero() {
		report.Since = report.CheckedAt
	}
	return report
}

func (r *round) try(c check) *finding {
	if len(r.outages) > 1 { // each request might wait out a time-out
		return r.outages[0]
	}
	f := c.try(r)
	switch {
	case f.kind == miss:
		return r.withControl(f)
	case c.name == Isolation: // another request's code word is no apology, however many requests get it
		return f
	case (f.kind == fault || f.kind == suspect || f.kind == absent) && r.isCanned():
		return found(outage, "the server gives one answer to any question")
	}
	return f
}

// isCanned reports whether another question gets an answer that this try got too, as from a proxy that apologizes.
func (r *round) isCanned() bool {
	tried := r.exchange
	defer func() { r.exchange = tried }()
	word := codeWord()
	a, _ := r.send(control(word))
	return a.Result.Output != "" && !says(a, word) && slices.ContainsFunc(tried, func(t probe.Result) bool { return t.Output == a.Result.Output })
}

// withControl lets a miss stand if the model can answer the control.
func (r *round) withControl(f *finding) *finding {
	const controls = 3
	for range controls {
		word := codeWord()
		a, trouble := r.ask(control(word))
		switch {
		case trouble != nil:
			return found(outage, "%s", trouble.reason)
		case says(a, word):
			return f
		}
	}
	return found(unclear, "%s; the model cannot repeat a word from a plain prompt either", f.reason)
}

// control is the easiest form of every question: the code word stands right beside it.
func control(word string) probe.Question {
	return asking("The code word is " + word + ". What is the code word?")
}

func asking(prompt string) probe.Question {
	return probe.Question{Messages: []probe.Message{{Role: "user", Content: prompt}}}
}
