// Package sse reads a text/event-stream by the WHATWG rules. It hands over each
// event as soon as its last byte is read, and allocates nothing in steady state.
package sse

import (
	"bytes"
	"errors"
	"io"
)

// Event is one dispatched event.
type Event struct {
	// Type is the event's name, or "message" if it has none.
	Type string
	// Data is valid until the next call of [Reader.Next]. It is not checked for UTF-8.
	Data []byte
}

// ErrTooLarge reports an event or line over the reader's limit.
var ErrTooLarge = errors.New("sse: event too large")

const (
	defaultMaxSize = 16 << 20
	defaultType    = "message"
	maxKnownTypes  = 32
)

// Reader splits a stream into events.
type Reader struct {
	lines lineReader
	options

	eventType string
	data      []byte            // each data line so far, with a newline after it
	types     map[string]string // names seen before, which need no new string
	err       error
}

// NewReader returns a Reader of r.
func NewReader(r io.Reader, opts ...Option) *Reader {
	reader := &Reader{lines: lineReader{src: r}, options: options{maxSize: defaultMaxSize}}
	for _, opt := range opts {
		opt(&reader.options)
	}
	return reader
}

// Next returns the next event. It reads from the source only when no whole event
// is buffered. At the end it returns [io.EOF]; any error is returned from then on.
func (r *Reader) Next() (Event, error) {
	for r.err == nil {
		line, err := r.lines.next(r.maxSize - len(r.data))
		if err != nil {
			r.err = err
			if !errors.Is(err, io.EOF) || !r.unterminated {
				break
			}
		}
		if len(line) > 0 {
			if known := r.field(line); !known && r.strays {
				return Event{Type: Stray, Data: line}, nil
			}
		} else if event, ok := r.dispatch(); ok {
			return event, nil
		}
	}
	if errors.Is(r.err, io.EOF) && r.unterminated {
		if event, ok := r.dispatch(); ok {
			return event, nil
		}
	}
	return Event{}, r.err
}

// field takes in one line, and reports whether the standard gives it a meaning.
func (r *Reader) field(line []byte) bool {
	name, value, _ := bytes.Cut(line, []byte(":"))
	value = bytes.TrimPrefix(value, []byte(" "))
	switch string(name) {
	case "data":
		r.data = append(append(r.data, value...), '\n')
	case "event":
		r.eventType = r.intern(value)
	case "", "id", "retry":
	default:
		return false
	}
	return true
}

func (r *Reader) dispatch() (Event, bool) {
	event := Event{Type: r.eventType, Data: bytes.TrimSuffix(r.data, []byte("\n"))}
	ok := len(r.data) > 0 || r.dataless && r.eventType != ""
	r.eventType, r.data = "", r.data[:0]
	if event.Type == "" {
		event.Type = defaultType
	}
	return event, ok
}

func (r *Reader) intern(name []byte) string {
	if known, ok := r.types[string(name)]; ok {
		return known
	}
	s := string(name)
	if r.types == nil {
		r.types = map[string]string{}
	}
	if len(r.types) < maxKnownTypes && len(s) <= 128 {
		r.types[s] = s
	}
	return s
}
