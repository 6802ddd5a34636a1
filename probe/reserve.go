package probe

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"
)

const (
	reserveBytes = 2 * maxBodyBytes

	// paceBytes a second are free, since some servers ignore max_tokens.
	paceBytes = 32 << 10
	// burstBytes is how far ahead of that pace a response is decoded without waiting.
	burstBytes = 16 << 10

	// A response's allowance is well over what its request can account for.
	allowanceBase     = 64 << 10
	allowancePerToken = 1 << 10
	allowanceEchoes   = 3 // openai-responses repeats parts of the request
)

var errReserveSpent = errors.New("the response is far larger than max_tokens accounts for, and too many others are at once")

// Reserve bounds the memory and CPU that floods take from the probers that share
// it. Responses that outrun a model's pace are decoded one at a time. One that also
// outgrows what its request accounts for is charged, whole, to the Reserve's 32 MiB
// until it ends, and is [ResponseTooLarge] if they are spent. The zero value is ready to use.
type Reserve struct {
	drawn    atomic.Int64
	decoding sync.Mutex
	// outgrown is taken before decoding by the responses that are charged, so that
	// however many they are, an answer within its allowance queues behind only one.
	outgrown sync.Mutex
}

type waitKey struct{}

// OnWait returns a context under which [Prober.Run] tells report, before it yields
// a Result, how long that response waited for its turns in the [Reserve]. The
// Result's timings may be too long by as much.
func OnWait(ctx context.Context, report func(time.Duration)) context.Context {
	return context.WithValue(ctx, waitKey{}, report)
}

// claim reads one body on a Reserve's account.
type claim struct {
	reserve   *Reserve // nil: no limit
	body      *capture
	allowance int
	drawn     int
	waited    time.Duration       // for turns
	report    func(time.Duration) // is told of waited; may be nil
	outgrown  bool
	decoding  bool // it holds reserve.decoding, and reserve.outgrown if it is that
}

func (p *Prober) newClaim(x *exchange) *claim {
	tokens := min(p.target.MaxTokens, maxBodyBytes/allowancePerToken)
	report, _ := x.request.Context().Value(waitKey{}).(func(time.Duration))
	return &claim{
		reserve: p.target.Reserve, body: &x.body, report: report,
		allowance: allowanceBase + tokens*allowancePerToken + allowanceEchoes*len(x.sentBody),
	}
}

// Read waits for its turn after the bytes have been timed, and keeps the turn
// until they are decoded, which the next call shows.
func (c *claim) Read(p []byte) (int, error) {
	c.endTurn()
	n, err := c.body.Read(p)
	if c.reserve == nil || !c.outgrown && c.ahead() <= burstBytes {
		return n, err
	}
	c.outgrown = c.outgrown || c.ahead() > c.allowance
	c.awaitTurn()
	if c.outgrown {
		more := c.body.total - c.drawn
		c.drawn += more
		if c.reserve.drawn.Add(int64(more)) > reserveBytes {
			return 0, errReserveSpent
		}
	}
	return n, err
}

// ahead returns how many more bytes have come than a model would have sent.
func (c *claim) ahead() int {
	if c.body.total == 0 {
		return 0
	}
	flowing := c.body.lastRead - c.body.reads[0].at - c.waited
	return c.body.total - int(flowing.Seconds()*paceBytes)
}

func (c *claim) awaitTurn() {
	start := time.Now()
	if c.outgrown {
		c.reserve.outgrown.Lock()
	}
	c.reserve.decoding.Lock()
	c.decoding = true
	c.waited += time.Since(start)
}

func (c *claim) endTurn() {
	if !c.decoding {
		return
	}
	c.decoding = false
	c.reserve.decoding.Unlock()
	if c.outgrown {
		c.reserve.outgrown.Unlock()
	}
}

func (c *claim) release() {
	c.endTurn()
	if c.drawn > 0 {
		c.reserve.drawn.Add(-int64(c.drawn))
	}
	if c.report != nil {
		c.report(c.waited)
	}
}
