package target

import (
	"slices"
	"sort"
	"time"

	"github.com/llmcanary/llmcanary/probe"
)

// streakMemory is how many failures may overtake a slow success that was not known to be running, and all still count.
const streakMemory = 256

// OutageLength is how many failures in a row are an outage, as in the alert rules.
const OutageLength = 4

// Run is a run of failures, as it is carried over a restart.
type Run struct {
	Failures    int       `json:"failures"`
	Since       time.Time `json:"since,omitzero"`
	LastFailure string    `json:"last_failure,omitempty"` // a trace id; it outlasts the run
}

// Streak is a target's run of failures: those that started after its newest
// success, in whatever order the probes finish. The zero value is an empty run.
// It is not safe for concurrent use.
type Streak struct {
	ended  time.Time   // the start of the newest success, or the last pause
	starts []time.Time // of the newest failures, in order
	older  int         // failures before those
	first  time.Time   // the start of the first of the older ones

	overtaken []time.Time // the starts of probes that may yet succeed, in order
}

// Settles reports whether r is the verdict on a probe of that many turns. A good
// turn before the last is not, or a conversation that always breaks on its second
// turn would never look down.
func Settles(r *probe.Result, turns int) bool { return r.Failed() || r.Turn >= turns }

// Record counts a result of a target whose probes have that many turns.
func (s *Streak) Record(r *probe.Result, turns int) {
	if !Settles(r, turns) {
		return
	}
	s.overtaken = r.Overtaken
	if r.Failed() {
		s.fail(r.StartedAt)
	} else {
		s.end(r.StartedAt)
	}
}

// Skip ends the run if the reason is a pause: nothing is known of a target that is not probed.
func (s *Streak) Skip(reason SkipReason, now time.Time) {
	if reason == Paused {
		s.end(now)
	}
}

// Resume makes run the whole of the streak.
func (s *Streak) Resume(run Run) { *s = Streak{older: run.Failures, first: run.Since} }

// Len returns the most failures of the run that are known to be in a row. A probe that
// is still running divides them, or quick failures among slow successes would page.
func (s *Streak) Len() int {
	longest, _ := s.rows()
	return longest
}

// Carry returns what to resume from. Short of an outage that is the last row
// alone, since later failures follow no other.
func (s *Streak) Carry() Run {
	longest, last := s.rows()
	if longest >= OutageLength {
		return Run{Failures: longest, Since: s.Since()}
	}
	return last
}

// rows divides the run at the running probes.
func (s *Streak) rows() (longest int, last Run) {
	last = Run{Failures: s.older + len(s.starts), Since: s.Since()}
	rest := s.starts
	for _, running := range s.overtaken {
		i := sort.Search(len(rest), func(i int) bool { return rest[i].After(running) })
		if rest = rest[i:]; len(rest) > 0 && !running.Before(last.Since) {
			longest = max(longest, last.Failures-len(rest))
			last = Run{Failures: len(rest), Since: rest[0]}
		}
	}
	return max(longest, last.Failures), last
}

// Since returns when the run's first failure started, or the zero time.
func (s *Streak) Since() time.Time {
	if s.older == 0 && len(s.starts) > 0 {
		return s.starts[0]
	}
	return s.first
}

func (s *Streak) fail(start time.Time) {
	if start.Before(s.ended) {
		return
	}
	i, _ := slices.BinarySearchFunc(s.starts, start, time.Time.Compare)
	s.starts = slices.Insert(s.starts, i, start)
	// Those behind a running probe are kept, for it may yet divide them. Its time-out bounds them.
	for len(s.starts) > streakMemory && (len(s.overtaken) == 0 || s.starts[0].Before(s.overtaken[0])) {
		if s.older == 0 || s.starts[0].Before(s.first) {
			s.first = s.starts[0]
		}
		s.starts = s.starts[1:]
		s.older++
	}
}

// end forgets the failures that started up to t.
func (s *Streak) end(t time.Time) {
	if t.Before(s.ended) {
		return
	}
	s.ended = t
	if !t.Before(s.first) {
		s.older, s.first = 0, time.Time{}
	}
	s.starts = slices.DeleteFunc(s.starts, func(start time.Time) bool { return !start.After(t) })
	if len(s.starts) == 0 {
		s.starts = nil
	}
}
