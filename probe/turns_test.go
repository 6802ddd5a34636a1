package probe

import (
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// lump answers with a body that is all there at once.
type lump string

func (l lump) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(string(l)))}, nil
}

func TestABufferedAnswerPassesTheFloodsAndReportsItsWait(t *testing.T) {
	const token = `data: {"choices":[{"delta":{"content":"1"}}]}` + "\n\n"
	answer := lump(strings.Repeat(token, 3*burstBytes/len(token)) + `data: {"choices":[{"finish_reason":"stop"}]}` + "\n\ndata: [DONE]\n\n")
	var reserve Reserve
	p, err := New(Target{URL: "http://llm.test", Model: "m", Transport: answer, Reserve: &reserve})
	require.NoError(t, err)

	reserve.outgrown.Lock() // the floods' queue never moves
	var waits []time.Duration
	for r := range p.Run(OnWait(t.Context(), func(d time.Duration) { waits = append(waits, d) })) {
		assert.Equal(t, Success, r.Outcome)
		assert.Len(t, waits, 1, "the wait is told before the result")
	}
	require.Len(t, waits, 1)
}

func TestAChargedResponseHoldsTheFloodsQueueForItsTurn(t *testing.T) {
	var reserve Reserve
	var reported time.Duration
	c := claim{
		reserve: &reserve, body: &capture{src: strings.NewReader(strings.Repeat("x", 1<<20)), start: time.Now()},
		waited: time.Second, report: func(d time.Duration) { reported = d },
	}
	_, err := c.Read(make([]byte, 1<<20))
	require.NoError(t, err)
	assert.False(t, reserve.outgrown.TryLock())
	c.release()
	assert.True(t, reserve.outgrown.TryLock())
	assert.GreaterOrEqual(t, reported, time.Second)
}
