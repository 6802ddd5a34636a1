package capture

import (
	"context"
	"errors"
	"sync"
	"time"
)

// The reasons for which a probe stops waiting.
var (
	ErrNoFirstToken = errors.New("first_token_timeout")
	ErrStalled      = errors.New("stall_timeout")
	ErrTimeout      = errors.New("timeout")
	ErrSettled      = errors.New("the verdict is settled")
)

// Watchdog cancels a request at a deadline that moves. A token only changes a
// field: resetting a timer for each one would cost more than decoding it.
type Watchdog struct {
	cancel context.CancelCauseFunc
	limit  time.Time // of the whole probe

	mu      sync.Mutex // protects the fields below
	timer   *time.Timer
	fires   time.Time
	due     time.Time
	cause   error
	settled bool
}

// NewWatchdog starts to wait for the first token.
func NewWatchdog(cancel context.CancelCauseFunc, firstToken, total time.Duration) *Watchdog {
	now := time.Now()
	w := &Watchdog{cancel: cancel, limit: now.Add(total), due: now.Add(firstToken), cause: ErrNoFirstToken}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.fires, w.timer = w.due, time.AfterFunc(firstToken, w.fire)
	return w
}

// ExpectToken gives the next token, or the end, until due.
func (w *Watchdog) ExpectToken(due time.Time) {
	w.mu.Lock()
	defer w.mu.Unlock()
	switch {
	case w.settled:
	case due.Before(w.limit):
		w.move(due, ErrStalled)
	default:
		w.move(w.limit, ErrTimeout)
	}
}

// Settle says that the verdict is known, and allows a little longer for the rest of the body.
func (w *Watchdog) Settle(grace time.Duration) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if due := time.Now().Add(grace); !w.settled && due.Before(w.due) {
		w.move(due, ErrSettled)
	}
	w.settled = true
}

func (w *Watchdog) move(due time.Time, cause error) {
	w.due, w.cause = due, cause
	if due.Before(w.fires) {
		w.arm()
	}
}

func (w *Watchdog) arm() {
	w.fires = w.due
	w.timer.Reset(time.Until(w.due))
}

func (w *Watchdog) fire() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if time.Now().Before(w.due) {
		w.arm()
	} else {
		w.cancel(w.cause)
	}
}

// Stop ends the watch. It does not cancel the request.
func (w *Watchdog) Stop() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.due = time.Time{} // a firing that is under way does not arm the timer again
	w.timer.Stop()
}
