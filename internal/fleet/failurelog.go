package fleet

import (
	"log/slog"
	"strings"
	"sync"
	"time"

	"github.com/llmcanary/llmcanary/internal/config"
	"github.com/llmcanary/llmcanary/probe"
)

const (
	loggedInARow  = 3
	reminderAfter = 5 * time.Minute
	excerptBytes  = 400
)

// failureLog writes a line for each failed probe of a target, but only a reminder
// now and then while it keeps failing in the same way.
type failureLog struct {
	mu      sync.Mutex
	streaks map[probe.Outcome]*streak // since the last success
}

type streak struct {
	failures, unlogged int
	logged             time.Time
}

func (l *failureLog) failed(logger *slog.Logger, r probe.Result) {
	l.mu.Lock()
	if l.streaks == nil {
		l.streaks = map[probe.Outcome]*streak{}
	}
	s := l.streaks[r.Outcome]
	if s == nil {
		s = &streak{}
		l.streaks[r.Outcome] = s
	}
	s.failures++
	if s.failures > loggedInARow && time.Since(s.logged) < reminderAfter {
		s.unlogged++
		l.mu.Unlock()
		return
	}
	var extra []any
	if s.failures >= loggedInARow {
		extra = []any{"in_a_row", s.failures, "not_logged", s.unlogged, "next_line_after", reminderAfter.String()}
	}
	s.logged, s.unlogged = time.Now(), 0
	l.mu.Unlock()
	logger.Warn("probe failed", append(Describe(r), extra...)...)
}

func (l *failureLog) succeeded(logger *slog.Logger, t config.Target) {
	l.mu.Lock()
	failures := 0
	for _, s := range l.streaks {
		failures += s.failures
	}
	l.streaks = nil
	l.mu.Unlock()
	if failures >= loggedInARow {
		logger.Info("target recovered", append(identify(t.Name, t.Address), slog.Int("failures", failures))...)
	}
}

// Describe returns the attributes of a failed probe's log line.
func Describe(r probe.Result) []any {
	attrs := append(identify(r.Target, r.Address), "outcome", r.Outcome, "trace_id", r.TraceID, "err", r.Error)
	if r.Turn > 1 {
		attrs = append(attrs, "turn", r.Turn)
	}
	if r.Body != "" {
		attrs = append(attrs, "body", excerpt(r))
	}
	return attrs
}

func identify(name, address string) []any {
	if address == "" {
		return []any{"target", name}
	}
	return []any{"target", name, "address", address}
}

// excerpt keeps both ends: a page explains itself at the start, and a stream at the end.
func excerpt(r probe.Result) string {
	if len(r.Body) <= excerptBytes {
		return r.Body
	}
	return strings.ToValidUTF8(r.Body[:excerptBytes/2]+" [...] "+r.Body[len(r.Body)-excerptBytes/2:], "")
}
