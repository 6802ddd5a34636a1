package bench

import (
	"encoding/json"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/llmcanary/llmcanary/e2e/harness"
)

// answer is the server's record of a request that it answered in full.
type answer struct {
	Trace   string
	Proto   string
	Arrived time.Time
	Sent    []time.Duration // each token, since Arrived
}

// ledger is the truth that both clients are held against.
type ledger []answer

// closeLedger stops the server and returns its ledger, all of which must have come over the load's protocol.
func closeLedger(b *testing.B, server server, under load) (l ledger) {
	require.NoError(b, json.Unmarshal([]byte(harness.Get(b, server.URL+"/ledger")), &l))
	server.Stop()
	for _, a := range l {
		require.Equal(b, under.http2, a.Proto == "HTTP/2.0", "a request came over %s", a.Proto)
	}
	return l
}

// period is a stretch of wall-clock time, which all processes of one machine agree on.
type period struct{ from, to time.Time }

// split parts the answers by whether the wait for the first token overlapped any of the periods.
func (l ledger) split(periods ...period) (inside, outside ledger) {
	for _, a := range l {
		if slices.ContainsFunc(periods, func(p period) bool { return a.Arrived.Before(p.to) && a.Arrived.Add(a.Sent[0]).After(p.from) }) {
			inside = append(inside, a)
		} else {
			outside = append(outside, a)
		}
	}
	return inside, outside
}

// arrivedIn returns the answers to the requests that came in p.
func (l ledger) arrivedIn(p period) ledger {
	return slices.DeleteFunc(slices.Clone(l), func(a answer) bool { return a.Arrived.Before(p.from) || a.Arrived.After(p.to) })
}

// errors returns by how much each reported TTFT exceeds the server's own. None
// may be missing, since a lost probe could be the slowest.
func (l ledger) errors(b *testing.B, reported map[string]time.Duration) []time.Duration {
	require.NotEmpty(b, l)
	errors := make([]time.Duration, len(l))
	for i, a := range l {
		ttft, ok := reported[a.Trace]
		require.True(b, ok, "the client reported no TTFT for trace %s", a.Trace)
		errors[i] = ttft - a.Sent[0]
	}
	return errors
}

// quantile is by nearest rank.
func quantile(values []time.Duration, q float64) time.Duration {
	return slices.Sorted(slices.Values(values))[int(math.Ceil(q*float64(len(values))))-1]
}
