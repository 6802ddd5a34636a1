package bench

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

const (
	fleetInterval  = 30 * time.Second
	scrapeInterval = 15 * time.Second
	// fleetScrapes leaves time for five probes of each target, which fill its history of successes.
	fleetScrapes = 10
)

// fleet is what one run of many targets cost.
type fleet struct {
	megabytes     float64
	cores         float64
	skipped       float64
	longestScrape time.Duration
	// The 99th percentile of TTFT error, during scrapes and between them.
	during, between time.Duration
}

func runFleet(b *testing.B, p programs, targets int) (f fleet) {
	server, spans := p.server(b), newSpanSink(b)
	llmcanary := p.llmcanary(b, server, load{targets: targets, interval: fleetInterval}, spans.settings())
	start, before := time.Now(), cpuTime(b, llmcanary)
	var scrapes []period
	for i := range fleetScrapes {
		time.Sleep(time.Until(start.Add(time.Duration(i+1) * scrapeInterval)))
		s := scrape(b, llmcanary)
		scrapes, f.longestScrape = append(scrapes, s), max(f.longestScrape, s.to.Sub(s.from))
	}
	run := period{start, time.Now()}
	f.cores = (cpuTime(b, llmcanary) - before).Seconds() / run.to.Sub(start).Seconds()
	time.Sleep(drain)
	f.megabytes = peakMegabytes(b, llmcanary)
	f.skipped = readMetrics(b, llmcanary).total(b, "llmcanary_probes_skipped_total")
	require.Zero(b, llmcanary.Stop())

	answered := closeLedger(b, server).arrivedIn(run)
	due := float64(targets) * run.to.Sub(start).Seconds() / fleetInterval.Seconds()
	require.InEpsilon(b, due, float64(len(answered))+f.skipped, .02, "the server did not see the probes that were due")
	during, between := answered.split(scrapes...)
	ttfts := spans.ttfts(b)
	f.during, f.between = quantile(during.errors(b, ttfts), .99), quantile(between.errors(b, ttfts), .99)
	return f
}

func measureFleets(b *testing.B, p programs) []row {
	small, large := runFleet(b, p, 1000), runFleet(b, p, 5000)
	memory, cpu, moved := large.megabytes/small.megabytes, large.cores/small.cores, large.during-large.between
	return []row{
		{
			"1,000 targets at 30 s, scraped every 15 s", "under 200 MB resident, no skipped probe",
			fmt.Sprintf("%.0f MB at the peak, %.0f skipped", small.megabytes, small.skipped), small.megabytes < 200 && small.skipped == 0,
		},
		{
			"5,000 targets, memory", "at most 5x that of 1,000",
			fmt.Sprintf("%.1fx: %.0f MB at the peak", memory, large.megabytes), memory <= 5,
		},
		{
			"5,000 targets, CPU", "at most 5x that of 1,000",
			fmt.Sprintf("%.1fx: %.3f cores against %.3f, %.0f skipped", cpu, large.cores, small.cores, large.skipped), cpu <= 5 && large.skipped == 0,
		},
		{
			"5,000 targets, longest scrape", "under 10 s",
			fmt.Sprintf("%.2f s", large.longestScrape.Seconds()), large.longestScrape < 10*time.Second,
		},
		{
			"5,000 targets, p99 TTFT error during a scrape", "moves by under 5 ms",
			fmt.Sprintf("%+.2f ms: %s against %s between scrapes", moved.Seconds()*1e3, ms(large.during), ms(large.between)), moved < 5*time.Millisecond,
		},
	}
}
