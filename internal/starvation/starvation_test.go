package starvation

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/llmcanary/llmcanary/probe"
)

func TestMonitor(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var m Monitor
		reports := make(chan time.Duration, 1)
		go m.Run(t.Context(), func(d time.Duration) { reports <- d })
		time.Sleep(time.Minute)
		synctest.Wait()
		assert.Zero(t, m.Total())

		// A fake clock is never late, so the due time is moved instead.
		m.wake(time.Now().Add(-time.Second))
		assert.Equal(t, time.Second, m.Total(), "a delay counts before the monitor wakes from it")
		assert.Equal(t, time.Second+period, <-reports)
	})
}

func TestExcuse(t *testing.T) {
	target := probe.Target{
		Timeout: time.Minute, FirstTokenTimeout: 30 * time.Second, StallTimeout: 10 * time.Second, SLO: probe.SLO{TTFT: time.Second},
	}
	success := func(ttft float64) probe.Result {
		r := probe.Result{Outcome: probe.Success, TTFT: &ttft, Warnings: []probe.Warning{probe.Buffered}}
		r.SLOs = target.SLO.Judge(r)
		return r
	}
	for name, c := range map[string]struct {
		result     probe.Result
		delay      time.Duration
		keep, good bool
		warnings   []probe.Warning
	}{
		"a delay too short to matter": {success(1.01), 20 * time.Millisecond, true, false, []probe.Warning{probe.Buffered}},
		"a miss that may be ours":     {success(1.2), 300 * time.Millisecond, true, true, []probe.Warning{probe.ProberStarved}},
		"a miss that cannot be":       {success(1.4), 300 * time.Millisecond, true, false, []probe.Warning{probe.ProberStarved}},
		"a stall while suspended":     {probe.Result{Outcome: probe.Stalled}, 6 * time.Second, false, false, nil},
		"a real stall":                {probe.Result{Outcome: probe.Stalled}, time.Second, true, false, nil},
		"no headers while suspended":  {probe.Result{Outcome: probe.NoResponse, Duration: 40}, 40 * time.Second, false, false, nil},
		"a refused connection":        {probe.Result{Outcome: probe.ConnectFailed, Duration: 1}, 40 * time.Second, true, false, nil},
		"no tokens":                   {probe.Result{Outcome: probe.NoTokens, HTTPStatus: 200, Duration: 40}, 40 * time.Second, true, false, nil},
	} {
		assert.Equal(t, c.keep, Excuse(&c.result, target, c.delay), name)
		assert.Equal(t, c.good, c.result.Good(), name)
		assert.Equal(t, c.warnings, c.result.Warnings, name)
	}
}
