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

// Timeouts are the limits of one request. Total is at least as long as the others.
type Timeouts struct {
	FirstToken, Stall, Total time.Duration
	Whole                    bool // no tokens are awaited, and only Total applies
}

// Within returns t with no time-out longer than limit.
func (t Timeouts) Within(limit time.Duration) Timeouts {
	return Timeouts{min(t.FirstToken, limit), min(t.Stall, limit), min(t.Total, limit), t.Whole}
}

// Watchdog cancels a request that runs out of time. The prober's own delay does not
// count, so a time-out comes later for it, and still comes. A token only changes a
// field: resetting a timer for each one would cost more than decoding it.
type Watchdog struct {
	cancel   context.CancelCauseFunc
	timeouts Timeouts
	ownDelay func(from, to time.Time) time.Duration
	start    time.Time

	mu        sync.Mutex // protects the fields below
	timer     *time.Timer
	lastToken time.Time
	settled   time.Time
	grace     time.Duration
	stopped   bool
}

// NewWatchdog starts to wait for the first token.
func NewWatchdog(cancel context.CancelCauseFunc, timeouts Timeouts, ownDelay func(from, to time.Time) time.Duration) *Watchdog {
	w := &Watchdog{cancel: cancel, timeouts: timeouts, ownDelay: ownDelay, start: time.Now()}
	w.mu.Lock()
	defer w.mu.Unlock()
	first := timeouts.FirstToken
	if timeouts.Whole {
		first = timeouts.Total
	}
	w.timer = time.AfterFunc(first, w.fire)
	return w
}

// SawToken starts the wait for the next token, or the end.
func (w *Watchdog) SawToken(at time.Time) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.settled.IsZero() {
		return
	}
	first := w.lastToken.IsZero()
	if w.lastToken = at; first { // only this one can bring the time-out nearer
		w.arm()
	}
}

// Settle says that the verdict is known, and allows a little longer for the rest of the body.
func (w *Watchdog) Settle(grace time.Duration) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.settled.IsZero() {
		w.settled, w.grace = time.Now(), grace
		w.arm()
	}
}

// next returns how long is left until the nearest time-out, and its cause.
func (w *Watchdog) next() (left time.Duration, cause error) {
	now := time.Now()
	consider := func(from time.Time, limit time.Duration, expired error) {
		if l := limit - now.Sub(from) + w.ownDelay(from, now); cause == nil || l < left {
			left, cause = l, expired
		}
	}
	switch {
	case w.timeouts.Whole:
		consider(w.start, w.timeouts.Total, ErrTimeout)
	case w.lastToken.IsZero():
		consider(w.start, w.timeouts.FirstToken, ErrNoFirstToken)
	default:
		consider(w.start, w.timeouts.Total, ErrTimeout)
		consider(w.lastToken, w.timeouts.Stall, ErrStalled)
	}
	if !w.settled.IsZero() {
		consider(w.settled, w.grace, ErrSettled)
	}
	return left, cause
}

func (w *Watchdog) arm() {
	left, _ := w.next()
	w.timer.Reset(left)
}

func (w *Watchdog) fire() {
	w.mu.Lock()
	defer w.mu.Unlock()
	switch left, cause := w.next(); {
	case w.stopped:
	case left > 0:
		// A delay that is still going on would otherwise have the timer spin.
		w.timer.Reset(max(left, time.Millisecond))
	default:
		w.cancel(cause)
	}
}

// Stop ends the watch. It does not cancel the request.
func (w *Watchdog) Stop() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.stopped = true
	w.timer.Stop()
}
