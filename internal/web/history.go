package web

import (
	"cmp"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/llmcanary/llmcanary/probe"
)

// Target describes what a [Log] is about. Replicas share a Name and differ in Address.
type Target struct {
	Name, Address string
	Model, API    string
	URL           string // already masked
	Labels        map[string]string
	Interval      time.Duration
	SLO           probe.SLO
	Objective     float64
	Turns         int // the length of its conversation, if it holds one
}

// History holds the recent probes of every target. It is safe for concurrent use.
type History struct {
	size atomic.Int64 // len(logs), so that Record takes no shared lock

	mu      sync.Mutex // protects the fields below
	logs    map[logKey]*Log
	notices []string
}

type logKey struct{ name, address string }

// NewHistory returns an empty History.
func NewHistory() *History {
	return &History{logs: map[logKey]*Log{}}
}

// Add starts an empty Log for t, in place of any with the same name and address.
func (h *History) Add(t Target) *Log {
	l := &Log{history: h, target: t}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.logs[logKey{t.Name, t.Address}] = l
	h.size.Store(int64(len(h.logs)))
	return l
}

// Remove takes the target off the pages. It does nothing if l has been replaced.
func (l *Log) Remove() {
	h, key := l.history, logKey{l.target.Name, l.target.Address}
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.logs[key] == l {
		delete(h.logs, key)
		h.size.Store(int64(len(h.logs)))
	}
}

// SetNotices replaces the banners at the top of every page. Each may have several lines.
func (h *History) SetNotices(notices []string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.notices = slices.Clone(notices)
}

func (h *History) currentNotices() []string {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.notices
}

func (h *History) all() []*Log {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Collect(maps.Values(h.logs))
}

// named returns the replicas of one target.
func (h *History) named(name string) []*Log {
	return slices.DeleteFunc(h.all(), func(l *Log) bool { return l.target.Name != name })
}

// turns returns the kept results of one trace, in order. It searches rather than
// keep an index, which every Record would have to lock and update.
func (h *History) turns(traceID string) []*kept {
	for _, l := range h.all() {
		turns := slices.DeleteFunc(l.results(), func(k *kept) bool { return k.TraceID != traceID })
		if len(turns) > 0 {
			slices.SortFunc(turns, func(a, b *kept) int { return cmp.Compare(a.Turn, b.Turn) })
			return turns
		}
	}
	return nil
}
