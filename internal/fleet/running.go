package fleet

import (
	"slices"
	"sync"
	"time"

	"github.com/llmcanary/llmcanary/probe"
)

// runningProbes is a target's probes in flight, which may yet break a run of failures or successes.
type runningProbes struct {
	mu     sync.Mutex // protects the fields below, and those of each flight
	all    []*flight
	newest time.Time // the latest start of any result
}

// flight is one probe. Its turn is the one in flight, or the next.
type flight struct{ turnStart time.Time }

func (p *runningProbes) begin() *flight {
	p.mu.Lock()
	defer p.mu.Unlock()
	f := &flight{time.Now()}
	p.all = append(p.all, f)
	return f
}

func (p *runningProbes) end(f *flight) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.remove(f)
}

func (p *runningProbes) remove(f *flight) {
	p.all = slices.DeleteFunc(p.all, func(other *flight) bool { return other == f })
}

// deliver gives record a result of f, with the probes that have been overtaken. It delivers one
// at a time, or a recorder could be left with a list that an earlier call has outdated.
func (p *runningProbes) deliver(f *flight, r probe.Result, isLast bool, record func(probe.Result)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	f.turnStart = time.Now()
	if isLast {
		p.remove(f)
	}
	if r.StartedAt.After(p.newest) {
		p.newest = r.StartedAt
	}
	for _, other := range p.all {
		if other.turnStart.Before(p.newest) {
			r.Overtaken = append(r.Overtaken, other.turnStart)
		}
	}
	slices.SortFunc(r.Overtaken, time.Time.Compare)
	record(r)
}
