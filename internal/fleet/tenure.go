package fleet

import (
	"context"
	"reflect"
	"sync/atomic"

	"github.com/llmcanary/llmcanary/internal/config"
)

// tenure is shared by the successive members of a target for as long as they measure
// the same thing. A probe in flight outlives its member, but not its tenure.
type tenure struct {
	ctx       context.Context
	stop      context.CancelFunc
	recorders atomic.Pointer[recorders] // of the newest member
	outages   outages
}

// takeOver gives m its tenure and recorders, from before if they still fit. before may be nil.
func (m *member) takeOver(ctx context.Context, before *member) error {
	goesOn := before != nil && before.prober.URL() == m.prober.URL() && sameButForLabels(before.target, m.target)
	// A new time-out or prompt in the middle of an outage must not wipe its record.
	if goesOn && reflect.DeepEqual(before.target.Series(), m.target.Series()) {
		m.tenure = before.tenure
		return nil
	}
	t := Target{Target: m.target, MaskedURL: m.prober.URL()}
	if goesOn {
		// Or a dead host with a label that keeps changing would never reach a run that pages.
		t.Interrupted = before.tenure.outages.run()
	} else if m.fleet.Interrupted != nil {
		t.Interrupted = m.fleet.Interrupted(idOf(m.target), t.MaskedURL)
	}
	recorders, err := newRecorders(m.fleet.Sinks, t)
	if err != nil {
		return err
	}
	if goesOn {
		m.tenure = before.tenure
	} else {
		if before != nil {
			before.tenure.stop()
		}
		m.tenure = &tenure{}
		m.tenure.outages.resume(t.Interrupted)
		m.tenure.ctx, m.tenure.stop = context.WithCancel(ctx)
	}
	m.tenure.recorders.Store(&recorders)
	return nil
}

func sameButForLabels(a, b config.Target) bool {
	a.Labels, b.Labels = nil, nil
	return reflect.DeepEqual(a.Series(), b.Series())
}

func (m *member) recorders() recorders { return *m.tenure.recorders.Load() }
