// Package schedule decides when to probe: on an open loop, within a budget, and
// outside pause windows.
package schedule

import (
	"context"
	"sync"
	"time"

	"github.com/cespare/xxhash/v2"

	"github.com/llmcanary/llmcanary/internal/target"
)

// Plan says when one target's probes are due.
type Plan struct {
	Interval    time.Duration
	Offset      time.Duration // of the first probe
	MaxInFlight int
}

// Job is what a Plan runs.
type Job interface {
	// Probe runs on a goroutine of its own, lag after it was due.
	Probe(ctx context.Context, lag time.Duration)
	// Skip counts n probes that were not sent.
	Skip(reason target.SkipReason, n int)
}

// Offset spreads the first probes of a fleet over the interval, or over two
// seconds if the fleet is small enough that someone may be watching it start.
func Offset(name string, interval time.Duration, fleetSize int) time.Duration {
	const smallFleet, quickStart = 20, 2 * time.Second
	if fleetSize <= smallFleet {
		interval = min(interval, quickStart)
	}
	return time.Duration(xxhash.Sum64String(name) % uint64(interval))
}

// Run starts probe n at Offset + n x Interval, whether or not earlier ones have
// returned. It returns once ctx has ended and every probe has.
func (p Plan) Run(ctx context.Context, job Job) {
	var running sync.WaitGroup
	defer running.Wait()
	slots := make(chan struct{}, p.MaxInFlight)
	due := time.Now().Add(p.Offset)
	timer := time.NewTimer(p.Offset)
	defer timer.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-timer.C:
		}
		lag := time.Since(due)
		if missed := p.missed(lag); missed > 0 {
			job.Skip(target.Late, missed)
			due = due.Add(time.Duration(missed) * p.Interval)
		} else {
			select {
			case slots <- struct{}{}:
				dueAt := due
				running.Go(func() {
					defer func() { <-slots }()
					job.Probe(ctx, time.Since(dueAt))
				})
			default:
				job.Skip(target.InFlight, 1)
			}
			due = due.Add(p.Interval)
		}
		timer.Reset(time.Until(due))
	}
}

// missed returns how many probes are too late to send when the first is lag late.
// The floor forgives jitter at high rates. The ceiling keeps a whole fleet from
// probing at once after the process was suspended.
func (p Plan) missed(lag time.Duration) int {
	tolerance := min(max(p.Interval, 50*time.Millisecond), 5*time.Second)
	if lag < tolerance {
		return 0
	}
	return int((lag-tolerance)/p.Interval) + 1
}
