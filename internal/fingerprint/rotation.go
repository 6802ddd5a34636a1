package fingerprint

const (
	// After maxRefusals failed requests for log probabilities in a row, only every
	// retryEvery-th request asks for them. Servers refuse with any status.
	maxRefusals = 3
	retryEvery  = 101
	// maxUseless is how many requests in a row may tell nothing before that is reported.
	maxUseless = 2 * promptCount
)

// Request says what to send next.
type Request struct {
	Prompt   string
	Logprobs bool
	index    int
}

// rotation takes the prompts in turn, stops asking for what the server refuses, and counts the requests that tell nothing.
type rotation struct {
	sent     int
	refusals int
	useless  int    // requests in a row that told nothing
	cause    string // of the last of those
}

func (r *rotation) next() Request {
	i := r.sent % promptCount
	r.sent++
	return Request{Prompt: Prompts()[i], Logprobs: r.refusals < maxRefusals || r.sent%retryEvery == 0, index: i}
}

// fail notes a request that gave no answer to go by.
func (r *rotation) fail(q Request, cause string) {
	if r.refusals++; !q.Logprobs { // if requests fail without them too, they were not the cause
		r.refusals = 0
	}
	r.useless, r.cause = r.useless+1, cause
}

// answer notes the answer to q, and reports whether it tells anything.
func (r *rotation) answer(q Request, o *observation) (useful bool) {
	if q.Logprobs {
		r.refusals = 0
	}
	if o.isEmpty() {
		r.useless, r.cause = r.useless+1, errNoToken.Error()
		return false
	}
	r.useless = 0
	return true
}

func (r *rotation) isFruitless() bool { return r.useless >= maxUseless }
