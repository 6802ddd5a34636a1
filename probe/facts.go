package probe

import (
	"bytes"
	"cmp"
	"time"
)

const maxKeptReasoning = 4 << 10

// facts is what a stream said, in terms that no API owns. An API's decoder calls
// the methods below, which ignore empty values; the verdict reads the fields.
type facts struct {
	tokens  []tokenEvent
	current tokenEvent // the event being decoded
	content []byte     // all text, with any reasoning between think tags
	loneTag int        // where in content the first lone </think> event ends
	calls   []toolCall

	reasoning      []byte // the start of the reasoning that came apart from content
	reasoningBytes int    // how much came, summaries left out
	unseen         bool   // the model reasoned, whether or not any of it came

	firstEmpty *time.Duration // the first explicit empty delta
	usage      usage
	model      string
	finish     finish
	failure    *serverError
	done       bool // the terminal event came
}

// tokenEvent is an event that carried one or more tokens.
type tokenEvent struct {
	at         time.Duration
	contentEnd int32 // the length of the content once it was added
	total      int32 // the server's running count of output tokens, if it gave one
	kinds      tokenKind
}

type tokenKind uint8

const (
	contentToken tokenKind = 1 << iota
	reasoningToken
	toolToken
)

// usage is the server's token counts. Input includes cached, and output includes reasoning.
type usage struct {
	input, output     int
	cached, reasoning optional
}

type optional struct {
	n     int
	known bool
}

func (o optional) pointer() *int {
	if !o.known {
		return nil
	}
	return &o.n
}

// begin opens an event that arrived at the given time.
func (f *facts) begin(at time.Duration) { f.current = tokenEvent{at: at} }

// isToken reports whether the open event has carried a token so far.
func (f *facts) isToken() bool { return f.current.kinds != 0 }

// commit closes the event.
func (f *facts) commit() {
	if f.isToken() {
		if f.tokens == nil {
			f.tokens = make([]tokenEvent, 0, usualEvents)
		}
		f.current.contentEnd = int32(len(f.content))
		f.tokens = append(f.tokens, f.current)
	}
}

// said notes text of the answer, or of a refusal.
func (f *facts) said(text []byte) {
	if len(text) == 0 {
		return
	}
	f.current.kinds |= contentToken
	f.content = append(f.content, text...)
	if f.loneTag == 0 && string(bytes.TrimSpace(text)) == thinkClose {
		f.loneTag = len(f.content)
	}
}

// saidNothing notes a delta that is explicitly empty.
func (f *facts) saidNothing() {
	if f.firstEmpty == nil {
		f.firstEmpty = new(f.current.at)
	}
}

// reasoned notes reasoning as the model generated it.
func (f *facts) reasoned(text []byte) {
	f.summarised(text)
	f.reasoningBytes += len(text)
}

// summarised notes reasoning that may stand for many more tokens.
func (f *facts) summarised(text []byte) {
	if len(text) > 0 {
		f.current.kinds |= reasoningToken
		f.reasoning = append(f.reasoning, text[:min(len(text), maxKeptReasoning-len(f.reasoning))]...)
	}
}

// reasonedUnseen notes a sign of reasoning that is not itself a token.
func (f *facts) reasonedUnseen() { f.unseen = true }

// used notes token counts. Each is a running total, and 0 leaves the last one standing.
func (f *facts) used(u usage) {
	f.current.total = int32(u.output)
	f.usage = usage{
		// Anthropic's last report may repeat the input without its cached part.
		input:     max(u.input, f.usage.input),
		output:    cmp.Or(u.output, f.usage.output),
		cached:    cmp.Or(u.cached, f.usage.cached),
		reasoning: cmp.Or(u.reasoning, f.usage.reasoning),
	}
}

// named notes the model that the server says is answering.
func (f *facts) named(model []byte) {
	if f.model == "" {
		f.model = string(model)
	}
}

// failed notes an error inside the stream. The first one is the cause.
func (f *facts) failed(e serverError) {
	if f.failure == nil {
		f.failure = &e
	}
}

// ended notes the terminal event.
func (f *facts) ended() { f.done = true }
