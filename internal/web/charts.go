package web

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/llmcanary/llmcanary/internal/history"
	"github.com/llmcanary/llmcanary/probe"
)

// Charts are drawn chartWidth units wide, and stretched to fit by the browser.
const chartWidth = 1000

// timeline is one probe from its start to its end, a step to a row.
type timeline struct {
	Rows   []timelineRow
	Length float64 // seconds
}

type timelineRow struct {
	Name, Kind, Value string
	Bar, Ticks        string // SVG paths
}

func newTimeline(k *history.Entry) timeline {
	t := timeline{Length: k.Duration}
	if t.Length <= 0 {
		return t
	}
	x := func(at float64) float64 { return chartWidth * min(max(at/t.Length, 0), 1) }
	ticks := func(times []float64) string {
		var path strings.Builder
		for _, at := range times {
			fmt.Fprintf(&path, "M%.1f 0v10", x(at))
		}
		return path.String()
	}
	bar := func(from, to float64) string { return fmt.Sprintf("M%.1f 2H%.1fv6H%.1[1]fz", x(from), x(to)) }
	var from float64
	step := func(name, kind string, end *float64) {
		if end == nil {
			return
		}
		to := max(*end, from)
		t.Rows = append(t.Rows, timelineRow{Name: name, Kind: kind, Value: seconds(to - from), Bar: bar(from, to)})
		from = to
	}

	step("DNS", "setup", k.Phases.DNS)
	if k.Phases.TCP != nil && strings.HasPrefix(k.Request.URL, "https:") {
		step("Connect", "setup", k.Phases.TCP)
		step("TLS", "setup", k.Phases.Connect)
	} else {
		step("Connect", "setup", k.Phases.Connect)
	}
	step("Headers", "wait", k.Phases.Headers)
	step("First token", "wait", k.TTFT)
	if tokens := k.Phases.Tokens; len(tokens) > 0 {
		step(fmt.Sprintf("Tokens × %d", len(tokens)), "tokens", &tokens[len(tokens)-1])
		t.Rows[len(t.Rows)-1].Ticks = ticks(tokens)
	}
	if k.Failed() {
		step("Failure", "failure", &k.Duration)
	} else {
		step("End", "setup", &k.Duration)
	}
	// Reads tell a silent server from one that sent only keep-alives.
	if k.Recording != nil && len(k.Recording.Reads) > 0 {
		var times []float64
		for _, read := range k.Recording.Reads {
			times = append(times, read.At)
		}
		t.Rows = append(t.Rows, timelineRow{Name: fmt.Sprintf("Reads × %d", len(times)), Kind: "reads", Ticks: ticks(times)})
	}
	for _, s := range placeServerTimings(&k.Result) {
		t.Rows = append(t.Rows, timelineRow{Name: "Server: " + s.Name, Kind: "server", Value: seconds(s.Seconds), Bar: bar(s.start, s.start+s.Seconds)})
	}
	return t
}

type placedTiming struct {
	probe.ServerTiming
	start float64
}

// placeServerTimings chooses where to draw times that a server reports only as lengths. The steps
// before the first token end at it, in order, so that the space before them is the network's.
func placeServerTimings(r *probe.Result) []placedTiming {
	var sent float64
	if r.Phases.Connect != nil {
		sent = *r.Phases.Connect
	}
	firstToken := *cmp.Or(r.TTFT, &r.Duration)
	placed, next := make([]placedTiming, len(r.ServerTimings)), firstToken
	for i, t := range slices.Backward(r.ServerTimings) {
		start := sent
		switch t.Name {
		case probe.TimingQueue, probe.TimingLoad, probe.TimingPrefill:
			next -= t.Seconds
			start = max(next, sent)
		case probe.TimingDecode:
			start = firstToken
		}
		placed[i] = placedTiming{t, start}
	}
	return placed
}

// sparkline is the TTFT of the successes in a strip. It breaks at each failure.
type sparkline struct {
	Line, Threshold string // SVG paths, 100 units high
	Latest, Max     float64
}

// newSparkline returns nil if there is no TTFT to draw.
func newSparkline(probes []history.RecentProbe, threshold time.Duration) *sparkline {
	var s sparkline
	for _, p := range probes {
		if p.TTFT != nil {
			s.Latest = float64(*p.TTFT)
			s.Max = max(s.Max, s.Latest)
		}
	}
	if s.Max == 0 {
		return nil
	}
	// The scale starts at zero, so that noise looks small. A threshold far above
	// the line is left out, or it would flatten it.
	top, limit := s.Max*1.25, threshold.Seconds()
	if limit > 0 && limit < 3*s.Max {
		top = max(top, limit*1.1)
		s.Threshold = fmt.Sprintf("M0 %.0fH%d", 100-100*limit/top, chartWidth)
	}
	var line strings.Builder
	for i, p := range probes {
		if p.TTFT == nil {
			continue
		}
		x := chartWidth * (float64(history.StripLength-len(probes)+i) + 0.5) / history.StripLength
		y := 100 - 100*float64(*p.TTFT)/top
		if i == 0 || probes[i-1].TTFT == nil {
			fmt.Fprintf(&line, "M%.0f %.0fh0", x, y) // with round caps, a lone point is a dot
		} else {
			fmt.Fprintf(&line, "L%.0f %.0f", x, y)
		}
	}
	s.Line = line.String()
	return &s
}
