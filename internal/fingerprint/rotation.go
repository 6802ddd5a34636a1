package fingerprint

const (
	// After maxRefusals failed requests for log probabilities in a row, only every
	// retryEvery-th request asks for them. Servers refuse with any status.
	maxRefusals = 3
	retryEvery  = 101
)

// Request says what to send next.
type Request struct {
	Prompt   string
	Logprobs bool
	index    int
}

// rotation takes the prompts in turn, and stops asking for what the server refuses.
type rotation struct {
	sent     int
	refusals int
}

func (r *rotation) next() Request {
	i := r.sent % promptCount
	r.sent++
	return Request{Prompt: Prompts()[i], Logprobs: r.refusals < maxRefusals || r.sent%retryEvery == 0, index: i}
}

func (r *rotation) note(q Request, failed bool) {
	switch {
	case q.Logprobs && failed:
		r.refusals++
	case q.Logprobs, failed: // if requests fail without them too, they were not the cause
		r.refusals = 0
	}
}
