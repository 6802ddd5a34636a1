package bench

import (
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/llmcanary/llmcanary/e2e/harness"
)

const (
	rounds = 6
	warmUp = 1500 * time.Millisecond
	window = 6 * time.Second
	// drain lets the last probes of a window finish.
	drain = 600 * time.Millisecond
)

// side is what one client did in the windows of all rounds.
type side struct {
	cpu      time.Duration
	windows  []period
	answered ledger
}

// watch spends one window on a running client. halfway is called in the middle of it.
func (s *side) watch(b *testing.B, client *harness.Process, halfway func()) {
	time.Sleep(warmUp)
	start, before := time.Now(), cpuTime(b, client)
	time.Sleep(window / 2)
	halfway()
	time.Sleep(time.Until(start.Add(window)))
	s.cpu += cpuTime(b, client) - before
	s.windows = append(s.windows, period{start, time.Now()})
	time.Sleep(drain)
}

func (s *side) cpuPerProbe() time.Duration { return s.cpu / time.Duration(len(s.answered)) }

// comparison is llmcanary and the bare client under the same load.
type comparison struct {
	ours, bare side
	firstBytes map[string]time.Duration // the bare client's
}

// compare has the clients take turns, so that a slow minute of the machine hits both.
func compare(b *testing.B, p programs, l load, settings string) comparison {
	server, c := p.server(b), comparison{firstBytes: map[string]time.Duration{}}
	turns := []func(){
		func() {
			llmcanary := p.llmcanary(b, server, l, settings)
			defer llmcanary.Stop()
			c.ours.watch(b, llmcanary, func() { scrape(b, llmcanary) })
			readMetrics(b, llmcanary)
		},
		func() {
			bare := p.bare(b, server, l)
			c.bare.watch(b, bare, func() {})
			maps.Copy(c.firstBytes, stopBare(b, bare))
		},
	}
	for l.round = range rounds {
		for _, turn := range turns {
			turn()
		}
		slices.Reverse(turns)
	}
	all := closeLedger(b, server)
	for _, s := range []*side{&c.ours, &c.bare} {
		for _, w := range s.windows {
			s.answered = append(s.answered, all.arrivedIn(w)...)
		}
	}
	return c
}

func measureTTFT(b *testing.B, p programs) []row {
	spans := newSpanSink(b)
	c := compare(b, p, load{targets: 100, interval: time.Second}, spans.settings())
	ours, bare := c.ours.answered.errors(b, spans.ttfts(b)), c.bare.answered.errors(b, c.firstBytes)
	at := func(name string, q float64, limit time.Duration) row {
		ours, bare := quantile(ours, q), quantile(bare, q)
		return row{
			"TTFT error at 100 probes/s, " + name, fmt.Sprintf("within %g ms of the baseline's", limit.Seconds()*1e3),
			fmt.Sprintf("%+.2f ms: %s against %s", (ours-bare).Seconds()*1e3, ms(ours), ms(bare)), ours-bare <= limit,
		}
	}
	return []row{at("median", .5, 200*time.Microsecond), at("p99", .99, time.Millisecond)}
}

func measureCPU(b *testing.B, p programs) []row {
	c := compare(b, p, load{targets: 100, interval: time.Second}, "")
	return []row{c.cpuRow("CPU per probe, 100 targets at 1 probe/s", 1.3)}
}

// measureSingle shows the cost of what runs whether or not a probe does.
func measureSingle(b *testing.B, p programs) []row {
	c := compare(b, p, load{targets: 1, interval: 100 * time.Millisecond}, "")
	return []row{c.cpuRow("CPU per probe, one target at 10 probes/s", 1.5)}
}

func (c comparison) cpuRow(what string, limit float64) row {
	ours, bare := c.ours.cpuPerProbe(), c.bare.cpuPerProbe()
	ratio := ours.Seconds() / bare.Seconds()
	return row{what, fmt.Sprintf("at most %gx the baseline", limit), fmt.Sprintf("%.2fx: %s against %s", ratio, ms(ours), ms(bare)), ratio <= limit}
}
