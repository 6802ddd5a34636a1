package web

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/llmcanary/llmcanary/internal/history"
	"github.com/llmcanary/llmcanary/internal/probetest"
	"github.com/llmcanary/llmcanary/probe"
)

// pageOf returns what a reader sees of r, as one of a fleet of that size.
func pageOf(t *testing.T, r probe.Result, fleet int) string {
	t.Helper()
	h := history.New()
	addFleet(h, fleet)[0].Record(r)
	return visibleText(get(t, newSite(t, Options{History: h}), "/probes/"+r.TraceID))
}

func TestACutReplayHasAWarningByItsButton(t *testing.T) {
	h := history.New()
	l := addFleet(h, 100)[0]
	for n := 1; n <= 30; n++ {
		r := probetest.Failure(n)
		r.Recording.Reads[0].Data = []byte(strings.Repeat("x", 20_000))
		l.Record(r)
	}
	top := func(n int) string {
		text, _, _ := strings.Cut(visibleText(get(t, newSite(t, Options{History: h}), "/probes/"+probetest.TraceID(n))), "Raw body")
		return text
	}
	assert.Regexp(t, `Download replay .* may differ: only the first \d+ of the body's 20000 bytes`, top(1))
	assert.NotContains(t, top(30), "may differ")
}

func TestAFastFailureIsNotCalledSlow(t *testing.T) {
	r := probetest.Failure(1)
	r.TTFT = new(0.301)
	r.SLOs = probe.SLO{TTFT: 500 * time.Millisecond}.Judge(r)
	text := pageOf(t, r, 1)
	assert.Contains(t, text, "301 ms SLO: 500 ms")
	assert.NotContains(t, text, "missed")
}

func TestANarrowMissIsNotRoundedAway(t *testing.T) {
	r := probetest.Success(1)
	r.TTFT = new(0.5002)
	r.SLOs = probe.SLO{TTFT: 500 * time.Millisecond}.Judge(r)
	assert.Contains(t, pageOf(t, r, 1), "TTFT is just over 500 ms")
}

func TestThePageSaysWhatEachVariableHolds(t *testing.T) {
	assert.Contains(t, pageOf(t, probetest.Failure(1), 1), "API_KEY=… the API key or token")
}
