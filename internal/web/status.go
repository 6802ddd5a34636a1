package web

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/llmcanary/llmcanary/probe"
)

// state sums a target up in a word. The lower, the worse.
type state int

const (
	failing  state = iota // the latest probe or conversation failed; of replicas, on all of them
	degraded              // some replicas are failing
	flaky                 // more recent failures than the objective allows
	slow                  // the latest probe, or too many recent ones, missed an SLO
	waiting               // no result yet
	budget                // slowed down to stay within its budget
	paused
	healthy
)

func (s state) String() string {
	return [...]string{"failing", "degraded", "flaky", "slow", "waiting", "budget", "paused", "healthy"}[s]
}

// Troubled reports whether the state calls for a look.
func (s state) Troubled() bool { return s <= slow }

// status is a Log at one moment.
type status struct {
	Target
	log *Log
	seq uint32

	State            state
	Resting          string
	Streak           int
	Since            time.Time // when the current outage began, if its first failure is kept
	Probes           int       // in the strip, as are Failed and Missed
	Failed, Missed   int
	Skipped          map[string]int
	Last, LastFailed *kept
	lastMissed       *kept
}

func (l *Log) status() status {
	l.mu.Lock()
	defer l.mu.Unlock()
	s := status{
		Target: l.target, log: l, seq: l.seq, Resting: l.resting, Streak: l.streak, Probes: len(l.marks),
		Skipped: maps.Clone(l.skipped), LastFailed: l.failed.latest(), lastMissed: l.slow.latest(),
	}
	for _, m := range l.marks {
		if m.failed() {
			s.Failed++
		} else if !m.good {
			s.Missed++
		}
	}
	for _, k := range []*kept{s.LastFailed, s.lastMissed, l.good.latest()} {
		if k != nil && k.seq == l.marks[len(l.marks)-1].seq {
			s.Last = k
		}
	}
	for _, k := range l.failed {
		if l.streak > 0 && k.seq == l.onset {
			s.Since = k.StartedAt
		}
	}
	s.State = s.judge()
	return s
}

func (s status) judge() state {
	// The margin keeps 1 in 10 within an objective of 0.9, whatever the rounding.
	allowed := (1-cmp.Or(s.Objective, 1))*float64(s.Probes) + 1e-9
	switch {
	case s.Resting == reasonPaused:
		return paused
	case s.Streak > 0:
		return failing
	case float64(s.Failed) > allowed:
		return flaky
	case s.Last != nil && !s.Last.Good(), float64(s.Failed+s.Missed) > allowed:
		return slow
	case s.Resting == reasonBudget:
		return budget
	case s.Last == nil:
		return waiting
	}
	return healthy
}

// Evidence is the probe that best explains a troubled state, or nil.
func (s status) Evidence() *kept {
	switch s.State {
	case failing, flaky:
		return s.LastFailed
	case slow:
		return s.lastMissed
	default:
		return nil
	}
}

// Recent returns the strip, oldest first. It leaves out what has been recorded
// since s was taken, which could contradict the state beside it.
func (s status) Recent() []recentProbe { return s.log.recent(s.seq) }

// matches reports whether every word is part of something that describes the target.
func (s status) matches(words []string) bool {
	if len(words) == 0 {
		return true
	}
	fields := []string{s.Name, s.Address, s.Model, s.API, s.URL}
	for name, value := range s.Labels {
		fields = append(fields, name+"="+value)
	}
	if k := s.Evidence(); k != nil {
		fields = append(fields, string(k.Outcome))
	}
	text := strings.ToLower(strings.Join(fields, " "))
	return !slices.ContainsFunc(words, func(w string) bool { return !strings.Contains(text, w) })
}

// Thresholds returns the latency objectives that are set.
func (s status) Thresholds() []probe.SLOVerdict {
	return slices.DeleteFunc(s.SLO.Judge(probe.Result{}), func(v probe.SLOVerdict) bool { return v.Threshold == 0 })
}
