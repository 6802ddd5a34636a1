package fleet

import (
	"context"
	"time"

	"github.com/llmcanary/llmcanary/exporter"
	"github.com/llmcanary/llmcanary/internal/config"
	"github.com/llmcanary/llmcanary/internal/schedule"
	"github.com/llmcanary/llmcanary/internal/starvation"
	"github.com/llmcanary/llmcanary/internal/web"
	"github.com/llmcanary/llmcanary/probe"
)

// member is one running target. It is the schedule's Job.
type member struct {
	fleet    *Fleet
	target   config.Target
	prober   *probe.Prober
	gate     *gate // nil without only_if
	budget   *schedule.Budget
	recorder *exporter.Recorder
	log      *web.Log
	failures failureLog
	stop     context.CancelFunc
}

func (m *member) Skip(reason string, n int) {
	m.recorder.Skip(reason, n)
	m.log.Skip(reason)
}

func (m *member) Probe(ctx context.Context, lag time.Duration) {
	m.fleet.Exporter.ObserveLag(lag)
	if m.target.Paused || schedule.Pauses(m.target.PauseWindows, time.Now()) || !m.gate.isOpen(ctx) {
		m.Skip(schedule.Paused, 1)
		return
	}
	settle, ok := m.budget.Take(time.Now())
	if !ok {
		m.Skip(schedule.OverBudget, 1)
		return
	}
	spent, succeeded := 0, false
	waited := m.fleet.Starvation.Total()
	var queued time.Duration // behind floods, in the last turn
	for r := range m.prober.Run(probe.OnWait(ctx, func(d time.Duration) { queued = d })) {
		spent += m.billed(r)
		before := waited
		waited = m.fleet.Starvation.Total()
		// The two overlap: a process that is short of CPU also queues for longer.
		delay := max(waited-before, queued)
		succeeded, queued = !r.Failed(), 0
		if !starvation.Excuse(&r, m.prober.Target(), delay) {
			m.Skip(schedule.Late, 1)
			break
		}
		m.recorder.Record(r)
		m.log.Record(r)
		if r.Failed() {
			m.failures.failed(m.fleet.Logger, r)
		}
	}
	if ctx.Err() != nil {
		return // a probe that was cut keeps the charge of a whole one
	}
	settle(spent)
	if succeeded {
		m.failures.succeeded(m.fleet.Logger, m.target)
	}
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
