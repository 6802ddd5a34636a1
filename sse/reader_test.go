package sse_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llmcanary/llmcanary/sse"
)

func readAll(r io.Reader, opts ...sse.Option) ([]string, error) {
	reader := sse.NewReader(r, opts...)
	var events []string
	for {
		event, err := reader.Next()
		if err != nil {
			return events, err
		}
		events = append(events, event.Type+"="+string(event.Data))
	}
}

func lenient() []sse.Option {
	return []sse.Option{sse.AllowUnterminated(), sse.AllowDataless(), sse.ReportStrays(), sse.MaxEventSize(64)}
}

func TestEvents(t *testing.T) {
	long := strings.Repeat("x", 100_000)
	for name, c := range map[string]struct {
		in   string
		opts []sse.Option
		want []string
		err  error
	}{
		"line ends":             {in: "data: a\n\ndata: b\r\rdata: c\r\n\r\n", want: []string{"message=a", "message=b", "message=c"}},
		"data lines join":       {in: "data: a\r\ndata\r\ndata: b\r\n\r\n", want: []string{"message=a\n\nb"}},
		"one space is dropped":  {in: "data:a\n\ndata:  b\n\n", want: []string{"message=a", "message= b"}},
		"type lasts one event":  {in: "event: x\ndata: a\n\ndata: b\n\n", want: []string{"x=a", "message=b"}},
		"empty data":            {in: "data:\n\n", want: []string{"message="}},
		"no data, no event":     {in: "event: x\n\ndata: a\n\n", want: []string{"message=a"}},
		"ignored lines":         {in: ": c\nid: 1\nretry: 5\nDATA: x\ndata : y\ndata: a\n\n", want: []string{"message=a"}},
		"one byte-order mark":   {in: "\ufeffdata: a\n\n\ufeffdata: b\n\n", want: []string{"message=a"}},
		"long line":             {in: "data: " + long + "\n\n", want: []string{"message=" + long}},
		"unterminated":          {in: "data: a\n\ndata: b\n", want: []string{"message=a"}},
		"unterminated line":     {in: "data: a\ndata: b", opts: lenient(), want: []string{"message=a\nb"}},
		"unterminated event":    {in: "data: a\n", opts: lenient(), want: []string{"message=a"}},
		"dataless":              {in: "event: error\n\n\n", opts: lenient(), want: []string{"error="}},
		"strays":                {in: "data: a\n{\"e\":1}\n\nerror: x", opts: lenient(), want: []string{sse.Stray + "={\"e\":1}", "message=a", sse.Stray + "=error: x"}},
		"line over the limit":   {in: "data: a\n\n: " + long, opts: lenient(), want: []string{"message=a"}, err: sse.ErrTooLarge},
		"event over the limit":  {in: strings.Repeat("data: 123456789\n", 9), opts: lenient(), err: sse.ErrTooLarge},
		"comments do not count": {in: strings.Repeat(": 123456789\n", 99) + "data: a\n\n", opts: lenient(), want: []string{"message=a"}},
	} {
		t.Run(name, func(t *testing.T) {
			if c.err == nil {
				c.err = io.EOF
			}
			for _, wrap := range []func(io.Reader) io.Reader{iotest.HalfReader, iotest.OneByteReader, iotest.DataErrReader} {
				got, err := readAll(wrap(strings.NewReader(c.in)), c.opts...)
				require.ErrorIs(t, err, c.err)
				assert.Equal(t, c.want, got)
			}
		})
	}
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

func TestEventIsNotHeldBack(t *testing.T) {
	for _, in := range []string{"data: a\n\n", "data: a\r\r", "data: a\r\n\r"} {
		event, err := sse.NewReader(io.MultiReader(strings.NewReader(in), readerFunc(func([]byte) (int, error) {
			t.Errorf("read past the end of %q", in)
			return 0, io.EOF
		}))).Next()
		require.NoError(t, err)
		assert.Equal(t, "a", string(event.Data))
	}
}

func TestBrokenSourceDropsTheHalfEvent(t *testing.T) {
	broken := errors.New("broken")
	got, err := readAll(io.MultiReader(strings.NewReader("data: a\n\ndata: b\n"), iotest.ErrReader(broken)), lenient()...)
	require.ErrorIs(t, err, broken)
	assert.Equal(t, []string{"message=a"}, got)
}

func TestSourceThatNeverProgresses(t *testing.T) {
	_, err := readAll(readerFunc(func([]byte) (int, error) { return 0, nil }))
	require.ErrorIs(t, err, io.ErrNoProgress)
}

func FuzzReader(f *testing.F) {
	f.Add([]byte("\ufeffevent: a\r\ndata: b\rdata\n\n: c\n{}\ndata: d"))
	f.Fuzz(func(t *testing.T, in []byte) {
		for _, opts := range [][]sse.Option{nil, lenient()} {
			whole, wholeErr := readAll(bytes.NewReader(in), opts...)
			split, splitErr := readAll(iotest.OneByteReader(bytes.NewReader(in)), opts...)
			require.Equal(t, whole, split)
			require.Equal(t, wholeErr, splitErr)
		}
	})
}

func ExampleReader() {
	reader := sse.NewReader(strings.NewReader("event: greeting\ndata: hello\n\n: ping\n\ndata: bye\n\n"))
	for {
		event, err := reader.Next()
		if err != nil {
			break
		}
		fmt.Printf("%s: %s\n", event.Type, event.Data)
	}
	// Output:
	// greeting: hello
	// message: bye
}
