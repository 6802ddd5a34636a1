package probe

import (
	"context"
	"errors"
	"sync"
	"time"
)

// The reasons for which a probe stops waiting.
var (
	errNoFirstToken = errors.New("first_token_timeout")
	errStalled      = errors.New("stall_timeout")
	errTimeout      = errors.New("timeout")
	errSettled      = errors.New("the verdict is settled")
)

// watchdog cancels a request at a deadline that moves. A token only changes a
// field: resetting a timer for each one would cost more than decoding it.
type watchdog struct {
	cancel context.CancelCauseFunc
	limit  time.Time // of the whole probe

	mu      sync.Mutex // protects the fields below
	timer   *time.Timer
	fires   time.Time
	due     time.Time
	cause   error
	settled bool
}

func newWatchdog(cancel context.CancelCauseFunc, firstToken, total time.Duration) *watchdog {
	now := time.Now()
	w := &watchdog{cancel: cancel, limit: now.Add(total), due: now.Add(firstToken), cause: errNoFirstToken}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.fires, w.timer = w.due, time.AfterFunc(firstToken, w.fire)
	return w
}

// expectToken gives the next token, or the end, until due.
func (w *watchdog) expectToken(due time.Time) {
	w.mu.Lock()
	defer w.mu.Unlock()
	switch {
	case w.settled:
	case due.Before(w.limit):
		w.move(due, errStalled)
	default:
		w.move(w.limit, errTimeout)
	}
}

// settle says that the verdict is known, and allows a little longer for the rest of the body.
func (w *watchdog) settle(grace time.Duration) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if due := time.Now().Add(grace); !w.settled && due.Before(w.due) {
		w.move(due, errSettled)
	}
	w.settled = true
}

func (w *watchdog) move(due time.Time, cause error) {
	w.due, w.cause = due, cause
	if due.Before(w.fires) {
		w.arm()
	}
}

func (w *watchdog) arm() {
	w.fires = w.due
	w.timer.Reset(time.Until(w.due))
}

func (w *watchdog) fire() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if time.Now().Before(w.due) {
		w.arm()
	} else {
		w.cancel(w.cause)
	}
}

func (w *watchdog) stop() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.due = time.Time{} // a firing that is under way does not arm the timer again
	w.timer.Stop()
}
