package sse

import (
	"bytes"
	"io"
	"slices"
)

const (
	minRead       = 1024
	firstBuffer   = 4096
	maxEmptyReads = 100
	byteOrderMark = "\xef\xbb\xbf"
)

// lineReader splits at CR, LF or CRLF. Unlike bufio.Scanner, it does not hold a
// line back to see whether an LF follows its CR.
type lineReader struct {
	src     io.Reader
	buf     []byte
	start   int  // buf[start:] is unread
	scanned int  // how many unread bytes are known to hold no line end
	afterCR bool // an LF that comes next belongs to the previous line
	begun   bool // the first line, which may have a byte-order mark, is past
	err     error
}

// next returns the next line, valid until the following call. With the source's
// error it returns the unterminated rest.
func (l *lineReader) next(limit int) ([]byte, error) {
	for {
		if l.afterCR && l.start < len(l.buf) {
			l.afterCR = false
			if l.buf[l.start] == '\n' {
				l.start++
			}
		}
		unread := l.buf[l.start:]
		end := l.scanned + lineLength(unread[l.scanned:])
		switch {
		case end > max(limit, 0):
			return nil, ErrTooLarge
		case end < len(unread):
			l.afterCR = unread[end] == '\r'
			return l.take(end, 1), nil
		case l.err != nil:
			return l.take(end, 0), l.err
		}
		l.scanned = end
		l.fill()
	}
}

func (l *lineReader) take(length, terminator int) []byte {
	line := l.buf[l.start : l.start+length]
	l.start += length + terminator
	l.scanned = 0
	if !l.begun {
		l.begun = true
		return bytes.TrimPrefix(line, []byte(byteOrderMark))
	}
	return line
}

func (l *lineReader) fill() {
	if l.start > 0 {
		l.buf = l.buf[:copy(l.buf, l.buf[l.start:])]
		l.start = 0
	}
	if cap(l.buf)-len(l.buf) < minRead {
		l.buf = slices.Grow(l.buf, firstBuffer)
	}
	for range maxEmptyReads {
		n, err := l.src.Read(l.buf[len(l.buf):cap(l.buf)])
		l.buf, l.err = l.buf[:len(l.buf)+n], err
		if n > 0 || err != nil {
			return
		}
	}
	l.err = io.ErrNoProgress
}

// lineLength returns the index of the first CR or LF, or len(b). It looks at a
// window at a time, so that a stream with only one kind of line end stays linear.
func lineLength(b []byte) int {
	const window = 512
	for offset := 0; offset < len(b); offset += window {
		part := b[offset:min(offset+window, len(b))]
		lf := bytes.IndexByte(part, '\n')
		if lf >= 0 {
			part = part[:lf]
		}
		if cr := bytes.IndexByte(part, '\r'); cr >= 0 {
			return offset + cr
		}
		if lf >= 0 {
			return offset + lf
		}
	}
	return len(b)
}
