// Package starvation notices when this process is kept waiting for CPU, and
// keeps that delay from being blamed on a target.
package starvation

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/llmcanary/llmcanary/probe"
)

const (
	period = 50 * time.Millisecond
	// jitter is how late a timer may be without it counting.
	jitter = 25 * time.Millisecond
	// Noticeable is the delay during one probe from which its result is marked.
	Noticeable = 50 * time.Millisecond
)

// Monitor measures how late a timer wakes up. That sees CPU limits, busy
// neighbours, a suspended process and a backlog of our own goroutines alike.
// The zero value reports no delay until it is run.
type Monitor struct {
	mu    sync.Mutex // protects the fields below
	total time.Duration
	due   time.Time // zero while not running
}

// Run measures until ctx ends, and tells report of each delay.
func (m *Monitor) Run(ctx context.Context, report func(time.Duration)) {
	defer m.wake(time.Time{})
	timer := time.NewTimer(period)
	defer timer.Stop()
	for {
		if late := m.wake(time.Now().Add(period)); late > 0 {
			report(late)
		}
		timer.Reset(period)
		select {
		case <-ctx.Done():
			return
		case <-timer.C:
		}
	}
}

func (m *Monitor) wake(next time.Time) time.Duration {
	m.mu.Lock()
	defer m.mu.Unlock()
	late := m.overdue()
	m.total, m.due = m.total+late, next
	return late
}

func (m *Monitor) overdue() time.Duration {
	if late := time.Since(m.due); !m.due.IsZero() && late >= jitter {
		return late
	}
	return 0
}

// Total returns the delay so far. It includes one that Run has yet to wake from,
// since a probe may be the first to run after it.
func (m *Monitor) Total() time.Duration {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.total + m.overdue()
}

// Excuse amends r for a delay that we caused while probing t. A success gets a
// warning, and no verdict on a threshold that it missed by less than the delay.
// keep is false for a time-out that may be our own doing.
func Excuse(r *probe.Result, t probe.Target, delay time.Duration) (keep bool) {
	if delay < Noticeable {
		return true
	}
	if r.Failed() {
		limit := expired(*r, t)
		return limit == 0 || delay < limit/2
	}
	// Tokens that pile up while we wait arrive in a clump.
	r.Warnings = append(slices.DeleteFunc(r.Warnings, func(w probe.Warning) bool { return w == probe.Buffered }), probe.ProberStarved)
	judged := *r
	doubt := func(figure **float64, threshold, delay time.Duration) {
		if *figure != nil && **figure > threshold.Seconds() && **figure <= (threshold+delay).Seconds() {
			*figure = nil
		}
	}
	doubt(&judged.TTFT, t.SLO.TTFT, delay)
	doubt(&judged.TTFO, t.SLO.TTFO, delay)
	doubt(&judged.E2EL, t.SLO.E2EL, delay)
	doubt(&judged.TPOT, t.SLO.TPOT, delay/time.Duration(max(len(r.ITL), 1)))
	r.SLOs = t.SLO.Judge(judged)
	return true
}

// expired returns the time-out that ended r, or 0.
func expired(r probe.Result, t probe.Target) time.Duration {
	switch r.Outcome {
	case probe.Stalled:
		return t.StallTimeout
	case probe.Timeout:
		return t.Timeout
	case probe.FirstTokenTimeout:
		return t.FirstTokenTimeout
	}
	if r.HTTPStatus == 0 && r.Duration >= (t.FirstTokenTimeout-jitter).Seconds() {
		return t.FirstTokenTimeout
	}
	return 0
}
