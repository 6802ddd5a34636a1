package fleet

import (
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"github.com/llmcanary/llmcanary/internal/target"
)

// localLog spaces the lines about local skips. Their cause is the process's, and
// would else be logged for every probe of every target.
type localLog struct {
	mu     sync.Mutex
	logged map[bool]time.Time // by whether it was a panic
}

func (l *localLog) isDue(panicked bool) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if time.Since(l.logged[panicked]) < time.Minute {
		return false
	}
	if l.logged == nil {
		l.logged = map[bool]time.Time{}
	}
	l.logged[panicked] = time.Now()
	return true
}

// skipLocal counts a probe that failed through trouble of our own. Only a panic has a stack.
func (m *member) skipLocal(cause, stack string) {
	m.logLocal(cause, stack)
	m.Skip(target.Local, 1)
}

func (m *member) logLocal(cause, stack string) {
	if m.fleet.local.isDue(stack != "") {
		attrs := []any{"target", m.target.Name, "err", cause}
		if stack != "" {
			attrs = append(attrs, "stack", stack)
		}
		m.fleet.Logger.Error("probes are skipped through trouble on this side; this is logged once a minute at most", attrs...)
	}
}

// survivePanic, when deferred, keeps a bug in handling one result from ending every target's probes.
func (m *member) survivePanic() {
	if cause := recover(); cause != nil {
		m.skipLocal(fmt.Sprintf("llmcanary panicked (%T); please report it as a bug", cause), string(debug.Stack()))
	}
}
