package fleet

import (
	"context"
	"time"

	"github.com/llmcanary/llmcanary/internal/config"
	"github.com/llmcanary/llmcanary/internal/schedule"
	"github.com/llmcanary/llmcanary/internal/starvation"
	"github.com/llmcanary/llmcanary/internal/target"
	"github.com/llmcanary/llmcanary/probe"
)

// member is one running target. It is the schedule's Job.
type member struct {
	fleet     *Fleet
	target    config.Target
	prober    *probe.Prober
	gate      *gate // nil without only_if
	budget    *schedule.Budget
	recorders recorders
	stop      context.CancelFunc
}

func (m *member) Skip(reason target.SkipReason, n int) { m.recorders.Skip(reason, n) }

func (m *member) Probe(ctx context.Context, lag time.Duration) {
	m.fleet.ObserveLag(lag)
	if m.target.Paused || schedule.Pauses(m.target.PauseWindows, time.Now()) || !m.gate.isOpen(ctx) {
		m.Skip(target.Paused, 1)
		return
	}
	settle, ok := m.budget.Take(time.Now())
	if !ok {
		m.Skip(target.OverBudget, 1)
		return
	}
	spent := 0
	waited := m.fleet.Starvation.Total()
	var queued time.Duration // behind floods, in the last turn
	for r := range m.prober.Run(probe.OnWait(ctx, func(d time.Duration) { queued = d })) {
		spent += m.billed(r)
		before := waited
		waited = m.fleet.Starvation.Total()
		// The two overlap: a process that is short of CPU also queues for longer.
		delay := max(waited-before, queued)
		queued = 0
		if !starvation.Excuse(&r, m.prober.Target(), delay) {
			m.Skip(target.Late, 1)
			break
		}
		m.recorders.Record(r)
	}
	if ctx.Err() != nil {
		return // a probe that was cut keeps the charge of a whole one
	}
	settle(spent)
}

// billed is what a request may have cost. One that never arrived or was refused is
// free, so that a budget does not slow the probes of a target that is down.
func (m *member) billed(r probe.Result) int {
	tokens := 0
	if r.OutputTokens != nil {
		tokens = *r.OutputTokens
	}
	switch {
	case r.InputTokens != nil:
		tokens += *r.InputTokens
	case r.HTTPStatus/100 == 2 || r.Outcome == probe.NoResponse:
		estimate := m.prober.Estimate()
		tokens += estimate.InputTokens / estimate.Requests
	}
	return tokens
}
