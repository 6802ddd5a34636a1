package target

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llmcanary/llmcanary/probe"
)

func at(second int) time.Time { return time.Unix(int64(second), 0) }

func result(second int, outcome probe.Outcome) *probe.Result {
	return &probe.Result{StartedAt: at(second), Outcome: outcome, Turn: 1}
}

func TestTheOrderOfFinishingDoesNotMatter(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		var results []*probe.Result
		length, since := 0, time.Time{}
		for i := range 1 + random.IntN(12) {
			if random.IntN(3) == 0 {
				results, length, since = append(results, result(i, probe.Success)), 0, time.Time{}
				continue
			}
			results = append(results, result(i, probe.Stalled))
			if length++; length == 1 {
				since = at(i)
			}
		}
		var s Streak
		for _, i := range random.Perm(len(results)) {
			s.Record(results[i], 0)
		}
		require.Equal(t, length, s.Len())
		require.Equal(t, since, s.Since())
	}
}

func TestALongOutageIsCountedInBoundedMemory(t *testing.T) {
	const failures = 10 * streakMemory
	var s Streak
	for i := range failures {
		s.Record(result(1+i, probe.Stalled), 0)
	}
	s.Record(result(0, probe.Success), 0)
	assert.Equal(t, failures, s.Len(), "a success from before the outage changes nothing")
	assert.Equal(t, at(1), s.Since())
	assert.Len(t, s.starts, streakMemory)

	s.Record(result(failures-2, probe.Success), 0)
	assert.Equal(t, 2, s.Len())
	assert.Equal(t, at(failures-1), s.Since())
}

func TestOnlyAPauseOrAWholeConversationEndsARun(t *testing.T) {
	var s Streak
	s.Record(result(1, probe.Stalled), 2)
	s.Record(result(2, probe.Success), 2)
	for _, reason := range []SkipReason{InFlight, Late, Local, OverBudget} {
		s.Skip(reason, at(3))
	}
	assert.Equal(t, 1, s.Len())

	s.Skip(Paused, at(5))
	s.Record(result(4, probe.Stalled), 2)
	assert.Zero(t, s.Len(), "it was in flight when the pause began")
}

func TestRunningProbesDivideARunOfAnyLength(t *testing.T) {
	var s Streak
	var running []time.Time
	for i := range 4 * streakMemory {
		if i%4 == 0 {
			running = append(running, at(i))
			continue
		}
		r := result(i, probe.Stalled)
		r.Overtaken = running
		s.Record(r, 0)
		require.Equal(t, min(i, 3), s.Len())
	}
	s.Record(result(0, probe.Stalled), 0) // the other running ones were skipped
	assert.Equal(t, 3*streakMemory+1, s.Len())
	assert.Len(t, s.starts, streakMemory)
}

func TestOnlyAProbeFromWithinAResumedRunDividesIt(t *testing.T) {
	for running, want := range map[int]int{1: 4, 5: 3} {
		var s Streak
		s.Resume(Run{Failures: 3, Since: at(2)})
		r := result(6, probe.Stalled)
		r.Overtaken = []time.Time{at(running)}
		s.Record(r, 0)
		assert.Equal(t, want, s.Len(), running)
	}
}
