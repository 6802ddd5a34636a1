package web

import (
	"bytes"
	"math/rand/v2"
	"net/http"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llmcanary/llmcanary/probe"
)

// flood is a failure with a full body and a full recording, in reads of readSize bytes.
func flood(n, readSize int) probe.Result {
	r := failure(n)
	r.Body, r.Output = strings.Repeat("x", 8<<10), strings.Repeat("y", 4<<10)
	r.Recording = &probe.Recording{Omitted: 7, End: "hang"}
	for data := range slices.Chunk(bytes.Repeat([]byte("01234567"), 32<<10), readSize) {
		r.Recording.Reads = append(r.Recording.Reads, probe.Read{At: 0.1, Data: data})
	}
	return r
}

func (s shelf) bytes() (n int) {
	for _, k := range s {
		n += resultSize(&k.Result)
	}
	return n
}

func TestOnlyItsOwnFailuresEvictAFailure(t *testing.T) {
	h := NewHistory()
	l := h.Add(Target{Name: "chat"})
	play(l, 1, strings.Repeat("fs", 25))
	for i, other := range addFleet(h, 2000) {
		other.Record(failure(10000 + i))
	}
	play(l, 100, strings.Repeat("sm", 500))

	for n := 1; n < 50; n += 2 {
		assert.Len(t, h.turns(traceID(n)), 1, "failure %d", n)
	}
	assert.Empty(t, h.turns(traceID(2)), "an old success")
}

func TestAnOutageKeepsItsFirstAndLatestFailure(t *testing.T) {
	for _, fleet := range []int{1, 1000} {
		h := NewHistory()
		l := addFleet(h, fleet)[0]
		play(l, 1, "fs")
		for n := 3; n <= 100; n++ {
			l.Record(flood(n, 4096))
		}
		assert.Empty(t, h.turns(traceID(1)), "an earlier outage")
		assert.NotEmpty(t, h.turns(traceID(3)), "the onset")
		assert.Empty(t, h.turns(traceID(4)))
		assert.NotEmpty(t, h.turns(traceID(100)), "the latest")
		assert.Equal(t, success(3).StartedAt, l.status().Since)
	}
}

func TestAMissOutlivesSuccesses(t *testing.T) {
	h := NewHistory()
	play(h.Add(Target{Name: "chat"}), 1, "sm"+strings.Repeat("s", 500))
	assert.Empty(t, h.turns(traceID(1)))
	assert.NotEmpty(t, h.turns(traceID(2)))
}

func TestFewTargetsKeepMore(t *testing.T) {
	for fleet, want := range map[int]int{1: stripLength, 1000: 3, 5000: 3} {
		l := addFleet(NewHistory(), fleet)[0]
		play(l, 1, strings.Repeat("s", 100))
		assert.Len(t, l.results(), want, "among %d", fleet)
		assert.Len(t, l.status().Recent(), stripLength)
	}
}

func TestRecordingsLoseTheirTailsBeforeBodiesGo(t *testing.T) {
	l := NewHistory().Add(Target{Name: "chat"})
	original := flood(1, 1000)
	l.Record(original)
	for n := 2; n <= 30; n++ {
		l.Record(flood(n, 1000))
	}

	require.Len(t, l.failed, 30)
	assert.Equal(t, 7, l.failed.latest().Recording.Omitted, "the latest is whole")
	oldest := l.failed[0]
	var head []byte
	for _, read := range oldest.Recording.Reads {
		head = append(head, read.Data...)
	}
	assert.InDelta(t, recordingHead, len(head), 300)
	assert.True(t, strings.HasPrefix(strings.Repeat("01234567", 1000), string(head)))
	assert.Equal(t, 256<<10+7, len(head)+oldest.Recording.Omitted)
	assert.Equal(t, "hang", oldest.Recording.End)
	assert.Equal(t, original.Body, oldest.Body)
	assert.Equal(t, flood(1, 1000), original, "other consumers share the Result")
}

func TestShelvesStayWithinTheirRoom(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	size := func(limit int) int { return 1 + random.IntN(limit)>>random.IntN(12) }
	l := addFleet(NewHistory(), fleetSize)[0]
	for n := range 300 {
		r := flood(n+random.IntN(3), 16+size(8192))
		if random.IntN(3) == 0 {
			r = success(n)
		}
		r.Request.Body = strings.Repeat("p", size(64<<10))
		r.ITL = make([]float64, size(100_000))
		r.ResponseHeaders = http.Header{"X": {strings.Repeat("h", size(64<<10))}}
		l.Record(r)

		require.LessOrEqual(t, l.failed.bytes(), failureBytes)
		require.LessOrEqual(t, l.good.bytes(), successBytes)
		require.NotNil(t, l.status().Last)
		for _, k := range l.results() {
			require.Equal(t, resultSize(&k.Result), k.size)
		}
	}
}

func TestReplacedAndRemovedLogs(t *testing.T) {
	h := NewHistory()
	old := h.Add(Target{Name: "chat"})
	replica := h.Add(Target{Name: "chat", Address: "10.0.0.1"})
	current := h.Add(Target{Name: "chat"})
	play(old, 1, "fp")
	old.Remove()
	assert.ElementsMatch(t, []*Log{current, replica}, h.all())
	assert.Empty(t, h.turns(traceID(1)))

	current.Remove()
	current.Remove()
	assert.Equal(t, []*Log{replica}, h.all())
}

func TestALateResultDoesNotDecideTheState(t *testing.T) {
	l := NewHistory().Add(Target{Name: "chat", Objective: 0.5})
	l.Record(success(2))
	l.Record(failure(1))
	s := l.status()
	assert.Equal(t, healthy, s.State)
	assert.Zero(t, s.Streak)
	assert.Equal(t, traceID(1), s.LastFailed.TraceID)
	assert.Equal(t, probe.NoTokens, l.status().Recent()[0].Outcome)
}

func TestOnlyAWholeConversationEndsAnOutage(t *testing.T) {
	l := NewHistory().Add(Target{Name: "chat", Turns: 2})
	second := func(r probe.Result) probe.Result { r.Turn = 2; return r }
	// Each second turn hangs until the next conversation has had its first.
	l.Record(success(0))
	for n := 1; n <= 4; n++ {
		l.Record(success(10 * n))
		l.Record(second(failure(10*n - 9)))
		assert.Equal(t, n, l.status().Streak)
	}
	l.Record(success(50))
	assert.Equal(t, failing, l.status().State)

	l.Record(second(success(51)))
	assert.Equal(t, flaky, l.status().State)
	assert.Zero(t, l.status().Streak)
}

func TestTheStripAgreesWithTheState(t *testing.T) {
	l := NewHistory().Add(Target{Name: "chat"})
	play(l, 1, "f")
	s := l.status()
	play(l, 2, "s")
	assert.Len(t, s.Recent(), 1)
}

func TestState(t *testing.T) {
	for script, want := range map[string]state{
		"": waiting, "l": waiting, "s": healthy, "sl": healthy, "sf": failing,
		"fs": flaky, "fsssssssss": healthy, "fssssssss": flaky,
		"sssssssssm": slow, "mms": slow, "msssssssss": healthy,
		"p": paused, "fp": paused, "ps": healthy,
		"b": budget, "sb": budget, "fb": failing, "bs": healthy,
	} {
		l := NewHistory().Add(Target{Name: "chat", Objective: 0.9})
		play(l, 1, script)
		assert.Equal(t, want.String(), l.status().State.String(), "after %q", script)
	}
}

func TestPagesCanBeReadWhileTargetsChange(t *testing.T) {
	h := NewHistory()
	site := newSite(t, Options{History: h})
	var writers sync.WaitGroup
	for i := range 3 {
		writers.Go(func() {
			for range 10 {
				l := h.Add(Target{Name: "chat"})
				play(l, i*100, "sfmpbl")
				l.Record(flood(i, 4096))
				h.SetNotices([]string{"notice"})
				l.Remove()
			}
		})
	}
	for range 10 {
		for _, path := range []string{"/", "/targets/chat", "/probes/" + traceID(1), "/api/v1/targets/chat"} {
			assert.Contains(t, []int{200, 404}, send(site, http.MethodGet, path).Code)
		}
	}
	writers.Wait()
}

func BenchmarkRecord(b *testing.B) {
	l, r := addFleet(NewHistory(), fleetSize)[0], success(1)
	b.ReportAllocs()
	for b.Loop() {
		l.Record(r)
	}
}

// BenchmarkFleetHeap reports the live heap of a full history.
func BenchmarkFleetHeap(b *testing.B) {
	heap := func() float64 {
		var m runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&m)
		return float64(m.HeapAlloc)
	}
	for name, result := range map[string]func(int) probe.Result{
		"healthy": success, "tokenless": failure, "flooding": func(n int) probe.Result { return flood(n, 4096) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				before, logs := heap(), addFleet(NewHistory(), fleetSize)
				for n := range 20 * fleetSize {
					logs[n%fleetSize].Record(result(n))
				}
				b.ReportMetric((heap()-before)/fleetSize/1024, "KiB/target")
				runtime.KeepAlive(logs)
			}
		})
	}
}
