package probe

import (
	"errors"
	"sync"
	"sync/atomic"
)

const (
	reserveBytes = 2 * maxBodyBytes

	// A response's allowance is well over what its request can account for.
	allowanceBase      = 64 << 10
	allowancePerToken  = 1 << 10
	allowanceEchoes    = 3        // openai-responses repeats parts of the request
	allowancePerSecond = 32 << 10 // a model's pace, for servers that ignore max_tokens
)

var errReserveSpent = errors.New("the response is far larger than max_tokens accounts for, and too many others are at once")

// Reserve bounds the memory and CPU that floods take from the probers that share
// it. A response that outgrows what its request accounts for draws on the Reserve's
// 32 MiB until its probe ends, and is [ResponseTooLarge] if they are spent. Such
// responses are decoded one at a time. The zero value is ready to use.
type Reserve struct {
	drawn    atomic.Int64
	decoding sync.Mutex
}

// claim reads one body on a Reserve's account.
type claim struct {
	reserve   *Reserve // nil: no limit
	body      *capture
	allowance int
	drawn     int
	decoding  bool // it holds reserve.decoding
}

func (p *Prober) newClaim(x *exchange) *claim {
	tokens := min(p.target.MaxTokens, maxBodyBytes/allowancePerToken)
	return &claim{
		reserve: p.target.Reserve, body: &x.body,
		allowance: allowanceBase + tokens*allowancePerToken + allowanceEchoes*len(x.sentBody),
	}
}

// Read waits for its turn after the bytes have been timed, and keeps the turn
// until they are decoded, which the next call shows.
func (c *claim) Read(p []byte) (int, error) {
	c.endTurn()
	n, err := c.body.Read(p)
	if c.reserve == nil {
		return n, err
	}
	if more := c.body.total - c.allowance - int(c.body.lastRead.Seconds()*allowancePerSecond) - c.drawn; more > 0 {
		c.drawn += more
		if c.reserve.drawn.Add(int64(more)) > reserveBytes {
			return 0, errReserveSpent
		}
	}
	if c.drawn > 0 {
		c.reserve.decoding.Lock()
		c.decoding = true
	}
	return n, err
}

func (c *claim) endTurn() {
	if c.decoding {
		c.decoding = false
		c.reserve.decoding.Unlock()
	}
}

func (c *claim) release() {
	c.endTurn()
	if c.drawn > 0 {
		c.reserve.drawn.Add(-int64(c.drawn))
	}
}
