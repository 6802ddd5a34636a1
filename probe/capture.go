package probe

import (
	"bytes"
	"errors"
	"io"
	"sync"
	"time"
)

const (
	maxRecordedBytes = 256 << 10
	maxRecordedReads = 4096
	tailBytes        = 16 << 10
	maxBodyExcerpt   = 8 << 10

	// These fit a default probe's whole stream, so that its buffers need not grow.
	usualEvents     = 72
	usualEventBytes = 320
)

var errBodyTooLarge = errors.New("the response is over 16 MiB")

// idleHeads spares a probe most of its garbage, and so the process most of its collections.
var idleHeads = sync.Pool{New: func() any { return new([usualEvents * usualEventBytes]byte) }}

// capture times each read of a body, and keeps its head and tail.
type capture struct {
	src   io.Reader
	start time.Time

	lastRead time.Duration // when the last read returned
	lastData time.Duration // when the last read that held bytes returned
	total    int
	head     []byte
	borrowed *[usualEvents * usualEventBytes]byte // where head begins
	reads    []timedRead
	tail     []byte // the end of what came after head
}

// timedRead says that head[:end] had arrived at a time.
type timedRead struct {
	at  time.Duration
	end int
}

func (c *capture) Read(p []byte) (int, error) {
	// One byte past the limit tells a body of exactly that size from a larger one.
	n, err := c.src.Read(p[:min(len(p), maxBodyBytes+1-c.total)])
	c.lastRead = time.Since(c.start)
	if n > 0 {
		c.lastData = c.lastRead
		c.keep(p[:n])
	}
	if c.total > maxBodyBytes {
		return max(n-1, 0), errBodyTooLarge
	}
	return n, err
}

func (c *capture) keep(data []byte) {
	c.total += len(data)
	if room := min(len(data), maxRecordedBytes-len(c.head)); room > 0 {
		if c.head == nil {
			c.borrowed = idleHeads.Get().(*[usualEvents * usualEventBytes]byte)
			c.head, c.reads = c.borrowed[:0], make([]timedRead, 0, usualEvents)
		}
		c.head, data = append(c.head, data[:room]...), data[room:]
		if len(c.reads) == maxRecordedReads {
			c.reads = c.reads[:maxRecordedReads-1] // the last read stands for the rest
		}
		c.reads = append(c.reads, timedRead{c.lastRead, len(c.head)})
	}
	if c.tail = append(c.tail, data[max(len(data)-2*tailBytes, 0):]...); len(c.tail) > 2*tailBytes {
		c.tail = c.tail[:copy(c.tail, c.tail[len(c.tail)-tailBytes:])]
	}
}

// release ends the use of c, and of any slice of its head.
func (c *capture) release() {
	if c.borrowed != nil {
		idleHeads.Put(c.borrowed)
	}
	*c = capture{}
}

// lastLine returns what follows the last line end, or nil if the body outgrew head.
func (c *capture) lastLine() []byte {
	if c.total > len(c.head) {
		return nil
	}
	return c.head[bytes.LastIndexAny(c.head, "\r\n")+1:]
}

// excerpt returns the body as masked text: whole if it is short, else its head and tail.
func (c *capture) excerpt(mask masker, readable func([]byte) []byte) (text string, truncated bool) {
	if readable == nil {
		readable = func(b []byte) []byte { return b }
	}
	if c.total == len(c.head)+len(c.tail) {
		whole := mask.Text(string(readable(append(c.head[:len(c.head):len(c.head)], c.tail...))))
		return clip(whole, maxBodyExcerpt), len(whole) > maxBodyExcerpt
	}
	head := firstBytes(mask.Text(string(readable(c.head))), maxBodyExcerpt/2)
	tail := lastBytes(mask.Text(string(c.tail)), maxBodyExcerpt/2)
	return joinEnds(head, tail, c.total-len(head)-len(tail)), true
}

// recording returns the timed reads, with the secrets overwritten.
func (c *capture) recording(mask masker, end string) *Recording {
	recording := &Recording{Omitted: c.total - len(c.head), End: end}
	data, from := mask.Overwrite(c.head), 0
	for _, read := range c.reads {
		recording.Reads = append(recording.Reads, Read{At: read.at.Seconds(), Data: data[from:read.end:read.end]})
		from = read.end
	}
	return recording
}
