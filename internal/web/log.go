package web

import (
	"slices"
	"sync"
	"time"

	"github.com/llmcanary/llmcanary/probe"
)

// What one target may keep in a fleet of fleetSize or more. In a smaller fleet
// the bytes are multiplied, up to maxScale times, so the total stays the same.
const (
	failureBytes = 40 << 10
	successBytes = 10 << 10 // and as much again for those that missed an SLO
	fleetSize    = 1000
	maxScale     = 64

	stripLength = 60
)

// The reasons for a skip that mean a target is resting on purpose.
const (
	reasonPaused = "paused"
	reasonBudget = "budget"
)

// Log is the history of one target, or of one replica. It is safe for concurrent use.
type Log struct {
	history *History
	target  Target

	mu    sync.Mutex // protects the fields below
	seq   uint32     // numbers the results, to pair marks with what is kept
	marks []mark     // by start, oldest first

	// Each kind has its own room, so a flood of one cannot push out another.
	failed, slow, good shelf

	decided int64  // the start of the newest result that counted for the streak
	streak  int    // consecutive failures
	onset   uint32 // the first failure of the latest outage
	resting string
	skipped map[string]int
}

// mark is the little that the strip and the sparkline need of a Result.
type mark struct {
	outcome probe.Outcome
	started int64 // Unix nanoseconds
	seq     uint32
	ttft    float32
	hasTTFT bool // never on a failure
	good    bool
}

func (m mark) failed() bool { return m.outcome != probe.Success }

// Record adds a result. It shares r's slices and maps, and changes none of them.
func (l *Log) Record(r probe.Result) {
	scale := min(max(fleetSize/max(int(l.history.size.Load()), 1), 1), maxScale)
	m := mark{outcome: r.Outcome, started: r.StartedAt.UnixNano(), good: r.Good()}
	if !r.Failed() && r.TTFT != nil {
		m.ttft, m.hasTTFT = float32(*r.TTFT), true
	}

	l.mu.Lock()
	defer l.mu.Unlock()
	l.seq++
	m.seq = l.seq
	l.resting = ""
	l.addMark(m)
	// Only the last turn of a conversation ends a run of failures, and an
	// older probe that finishes late has no say.
	if (m.failed() || r.Turn >= l.target.Turns) && (l.decided == 0 || m.started >= l.decided) {
		l.decided = m.started
		l.countStreak(m)
	}
	switch {
	case m.failed():
		// Half the room at most, so the onset of an outage fits beside its latest failure.
		l.failed.add(keep(r, m.seq, scale*failureBytes/2), scale*failureBytes, l.onset)
	case m.good:
		l.good.add(keep(r, m.seq, scale*successBytes), scale*successBytes, 0)
	default:
		l.slow.add(keep(r, m.seq, scale*successBytes), scale*successBytes, 0)
	}
}

// addMark keeps the strip in order of start, whatever the order of finishing.
func (l *Log) addMark(m mark) {
	if l.marks == nil {
		l.marks = make([]mark, 0, stripLength+1)
	}
	i := len(l.marks)
	for i > 0 && l.marks[i-1].started > m.started {
		i--
	}
	l.marks = slices.Insert(l.marks, i, m)
	if len(l.marks) > stripLength {
		l.marks = slices.Delete(l.marks, 0, 1)
	}
}

func (l *Log) countStreak(m mark) {
	if !m.failed() {
		l.streak = 0
		return
	}
	if l.streak == 0 {
		l.onset = m.seq
	}
	l.streak++
}

// Skip counts a probe that was due and not sent: "in_flight", "late", "paused"
// or "budget". After the last two, the target rests until its next result.
func (l *Log) Skip(reason string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.skipped == nil {
		l.skipped = map[string]int{}
	}
	l.skipped[reason]++
	switch reason {
	case reasonPaused:
		l.resting, l.streak = reason, 0
	case reasonBudget:
		l.resting = reason
	}
}

// results returns what is kept, in no order.
func (l *Log) results() []*kept {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Concat(l.failed, l.slow, l.good)
}

// recentProbe is a mark for display. Without a TraceID, its Result is gone.
type recentProbe struct {
	StartedAt time.Time     `json:"started_at"`
	Outcome   probe.Outcome `json:"outcome"`
	Good      bool          `json:"good"`
	TTFT      *float32      `json:"ttft_seconds,omitempty"`
	TraceID   string        `json:"trace_id,omitempty"`
	Turn      int           `json:"turn,omitempty"`
}

// recent returns the strip up to the result numbered last, oldest first.
func (l *Log) recent(last uint32) []recentProbe {
	bySeq := map[uint32]*kept{}
	for _, k := range l.results() {
		bySeq[k.seq] = k
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	probes := make([]recentProbe, 0, len(l.marks))
	for _, m := range l.marks {
		if m.seq > last {
			continue
		}
		p := recentProbe{StartedAt: time.Unix(0, m.started).UTC(), Outcome: m.outcome, Good: m.good}
		if m.hasTTFT {
			p.TTFT = &m.ttft
		}
		if k := bySeq[m.seq]; k != nil {
			p.TraceID, p.Turn = k.TraceID, k.Turn
		}
		probes = append(probes, p)
	}
	return probes
}
