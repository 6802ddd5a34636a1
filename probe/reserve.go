package probe

import (
	"cmp"
	"context"
	"time"

	"github.com/llmcanary/llmcanary/probe/internal/capture"
)

// Reserve bounds the memory and CPU that floods take from the probers that share
// it. Responses that outrun a model's pace are decoded one at a time. One that also
// outgrows what its request accounts for is charged, whole, to the Reserve's 32 MiB
// until it ends, and is [ResponseTooLarge] if they are spent. The zero value is ready to use.
type Reserve struct {
	shared capture.Reserve
}

type waitKey struct{}

// OnWait returns a context under which [Prober.Run] tells report, before it yields
// a Result, how long that response waited for its turns in the [Reserve]. The
// Result's timings may be too long by as much. [Target.OwnDelay] takes care of that by itself.
func OnWait(ctx context.Context, report func(time.Duration)) context.Context {
	return context.WithValue(ctx, waitKey{}, report)
}

// newClaim returns the reader of x's body.
func (p *Prober) newClaim(x *exchange) *capture.Claim {
	var shared *capture.Reserve
	if p.target.Reserve != nil {
		shared = &p.target.Reserve.shared
	}
	report, _ := x.request.Context().Value(waitKey{}).(func(time.Duration))
	const vectorTokens = 256 // as much room as a vector of 8,192 numbers needs
	return capture.NewClaim(shared, &x.body, cmp.Or(p.target.MaxTokens, vectorTokens), len(x.sentBody), &x.queued, report)
}
