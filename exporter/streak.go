package exporter

import (
	"slices"
	"time"
)

// streakMemory is how many failures may overtake a slow success and all still count.
const streakMemory = 256

// streak counts the failures that started after the newest success, in whatever
// order the probes finish.
type streak struct {
	since  time.Time   // the start of the newest success
	starts []time.Time // of the newest failures, in order
	older  int         // failures before those
}

func (s *streak) length() int { return s.older + len(s.starts) }

func (s *streak) fail(start time.Time) {
	if start.Before(s.since) {
		return
	}
	i, _ := slices.BinarySearchFunc(s.starts, start, time.Time.Compare)
	s.starts = slices.Insert(s.starts, i, start)
	if len(s.starts) > streakMemory {
		s.starts = slices.Delete(s.starts, 0, 1)
		s.older++
	}
}

// reset forgets the failures that started up to t.
func (s *streak) reset(t time.Time) {
	if t.Before(s.since) {
		return
	}
	s.since, s.older = t, 0
	s.starts = slices.DeleteFunc(s.starts, func(start time.Time) bool { return !start.After(t) })
	if len(s.starts) == 0 {
		s.starts = nil
	}
}
