// Package capture reads a response: it times each read, keeps the bytes, ends a request
// at its time-outs, and bounds what a flood can take.
package capture

import (
	"bytes"
	"errors"
	"io"
	"sync"
	"time"
)

const (
	// MaxBodyBytes bounds a response.
	MaxBodyBytes = 16 << 20
	// MaxRecordedReads is how many reads are timed.
	MaxRecordedReads = 4096

	maxRecordedBytes = 256 << 10
	tailBytes        = 16 << 10

	// These fit a default probe's whole stream, so that its buffers need not grow.
	usualEvents     = 72
	usualEventBytes = 320
)

// ErrBodyTooLarge says that a response is over [MaxBodyBytes].
var ErrBodyTooLarge = errors.New("the response is over 16 MiB")

// idleHeads spares a probe most of its garbage, and so the process most of its collections.
var idleHeads = sync.Pool{New: func() any { return new([usualEvents * usualEventBytes]byte) }}

// Body times each read of a response, and keeps its head and tail.
type Body struct {
	src   io.Reader
	start time.Time

	LastRead time.Duration // when the last read returned
	LastData time.Duration // when the last read that held bytes returned
	Total    int
	Head     []byte
	borrowed *[usualEvents * usualEventBytes]byte // where head begins
	Reads    []TimedRead
	Tail     []byte // the end of what came after head
}

// TimedRead says that Head[:End] had arrived at a time.
type TimedRead struct {
	At  time.Duration
	End int
}

// NewBody returns a Body that reads src, and counts its times from start.
func NewBody(src io.Reader, start time.Time) Body { return Body{src: src, start: start} }

func (b *Body) Read(p []byte) (int, error) {
	// One byte past the limit tells a body of exactly that size from a larger one.
	n, err := b.src.Read(p[:min(len(p), MaxBodyBytes+1-b.Total)])
	b.LastRead = time.Since(b.start)
	if n > 0 {
		b.LastData = b.LastRead
		b.keep(p[:n])
	}
	if b.Total > MaxBodyBytes {
		return max(n-1, 0), ErrBodyTooLarge
	}
	return n, err
}

func (b *Body) keep(data []byte) {
	b.Total += len(data)
	if room := min(len(data), maxRecordedBytes-len(b.Head)); room > 0 {
		if b.Head == nil {
			b.borrowed = idleHeads.Get().(*[usualEvents * usualEventBytes]byte)
			b.Head, b.Reads = b.borrowed[:0], make([]TimedRead, 0, usualEvents)
		}
		b.Head, data = append(b.Head, data[:room]...), data[room:]
		if len(b.Reads) == MaxRecordedReads {
			b.Reads = b.Reads[:MaxRecordedReads-1] // the last read stands for the rest
		}
		b.Reads = append(b.Reads, TimedRead{b.LastRead, len(b.Head)})
	}
	if b.Tail = append(b.Tail, data[max(len(data)-2*tailBytes, 0):]...); len(b.Tail) > 2*tailBytes {
		b.Tail = b.Tail[:copy(b.Tail, b.Tail[len(b.Tail)-tailBytes:])]
	}
}

// Release ends the use of b, and of any slice of its head.
func (b *Body) Release() {
	if b.borrowed != nil {
		idleHeads.Put(b.borrowed)
	}
	*b = Body{}
}

// LastLine returns what follows the last line end, or nil if the body outgrew head.
func (b *Body) LastLine() []byte {
	if b.Total > len(b.Head) {
		return nil
	}
	return b.Head[bytes.LastIndexAny(b.Head, "\r\n")+1:]
}
