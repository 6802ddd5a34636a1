package api

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llmcanary/llmcanary/probe/internal/wire"
)

// endlessChat gives one token event at each read, as a paced stream does.
type endlessChat struct{ rest string }

func (e *endlessChat) Read(p []byte) (int, error) {
	if e.rest == "" {
		e.rest = `data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1741570283,"model":"m",` +
			`"choices":[{"index":0,"delta":{"content":" \"word\"\n"},"logprobs":null,"finish_reason":null}],"usage":null}` + "\n\n"
	}
	n := copy(p, e.rest)
	e.rest = e.rest[n:]
	return n, nil
}

// chatDecoder returns a function that reads and decodes one event. It forgets the
// one before, which leaves only the work that does not depend on the answer's length.
func chatDecoder(tb testing.TB) (next func(), f *wire.Facts) {
	f = &wire.Facts{}
	a := openAIChat()
	s := a.NewStream(f)
	events := a.Events(&endlessChat{})
	return func() {
		f.Tokens, f.Content = f.Tokens[:0], f.Content[:0]
		event, err := events.Next()
		if err == nil {
			err = s.Take(event, time.Millisecond)
		}
		if err != nil {
			require.NoError(tb, err)
		}
	}, f
}

func TestAChatTokenEventAllocatesNothing(t *testing.T) {
	next, f := chatDecoder(t)
	// One run of many events, since the average would round a rare allocation down to 0.
	assert.Zero(t, testing.AllocsPerRun(1, func() {
		for range 1000 {
			next()
		}
	}))
	assert.Len(t, f.Tokens, 1)
	assert.Equal(t, " \"word\"\n", string(f.Content))
}

func BenchmarkChatTokenEvent(b *testing.B) {
	next, _ := chatDecoder(b)
	b.ReportAllocs()
	for b.Loop() {
		next()
	}
}
