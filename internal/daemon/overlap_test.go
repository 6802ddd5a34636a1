package daemon

import (
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llmcanary/llmcanary/internal/mock"
)

// overlapping probes once a second, and answers each probe by its letter: a success (s) or a failure (f), which takes
// 10 s in upper case. For each second it returns the run of failures, and the incidents that are open or have ended.
func overlapping(t *testing.T, script string) (runs []int, incidents []string) {
	synctest.Test(t, func(t *testing.T) {
		var asked atomic.Int64
		healthy := newMock(t, mock.Options{})
		r := start(t, "targets: [{name: a, url: 'http://llm.test', model: m, interval: 1s}]",
			http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
				letter := script[min(int(asked.Add(1)), len(script))-1]
				if letter == 'S' || letter == 'F' {
					select {
					case <-time.After(10 * time.Second):
					case <-t.Context().Done():
					}
				}
				if letter == 'f' || letter == 'F' {
					w.WriteHeader(http.StatusBadGateway)
					return
				}
				healthy.ServeHTTP(w, req)
			}))
		for synctest.Wait(); asked.Load() == 0; synctest.Wait() {
			time.Sleep(100 * time.Millisecond)
		}
		time.Sleep(500 * time.Millisecond)
		for range script {
			run := targetOf(t, r, "a").Streak
			if gauge := regexp.MustCompile(`llmcanary_consecutive_failures\{.*\} (\d+)`).FindStringSubmatch(r.getAfter(0, "/metrics")); gauge != nil || run > 0 {
				require.NotNil(t, gauge)
				require.Equal(t, strconv.Itoa(run), gauge[1], "the metrics and the API")
			}
			var states []string
			for _, in := range incidentsOf(t, r, "a") {
				states = append(states, map[bool]string{true: "open", false: "ended"}[in.EndedAt.IsZero()])
			}
			runs, incidents = append(runs, run), append(incidents, strings.Join(states, " "))
			time.Sleep(time.Second)
		}
	})
	return runs, incidents
}

func TestQuickFailuresAmongSlowSuccessesAreNoOutage(t *testing.T) {
	runs, incidents := overlapping(t, strings.Repeat("SfSff", 8))
	assert.Subset(t, []int{0, 1, 2}, runs)
	assert.Contains(t, runs, 2)
	assert.Subset(t, []string{""}, incidents)
}

func TestAnOutageDoesNotWaitForProbesFromBeforeIt(t *testing.T) {
	runs, incidents := overlapping(t, "SSSfffff")
	assert.Equal(t, []int{0, 0, 0, 1, 2, 3, 4, 5}, runs)
	assert.Equal(t, []string{"", "open", "open"}, incidents[5:])
}

func TestQuickAndSlowFailuresJoinAsTheSlowOnesEnd(t *testing.T) {
	runs, incidents := overlapping(t, strings.Repeat("Ff", 8))
	assert.Equal(t, []int{1, 2, 2, 4, 4, 6, 6}, runs[9:])
	assert.Equal(t, []string{"", "open", "open", "open", "open"}, incidents[11:])
}

func TestQuickSuccessesAmongSlowFailuresEndNoIncident(t *testing.T) {
	_, incidents := overlapping(t, "ffff"+strings.Repeat("Fs", 10)+"ss")
	assert.Subset(t, []string{"open"}, incidents[3:25])
	assert.Equal(t, "ended", incidents[25])
}
