package harness

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/stretchr/testify/require"
)

// Metrics is one scrape: the samples of each metric, by its name.
type Metrics map[string][]Sample

var labelPair = regexp.MustCompile(`(\w+)="((?:[^"\\]|\\.)*)"`)

// Scrape reads the exporter's metrics, but for the buckets of histograms, which
// are most of them. It works inside [Eventually] too.
func (p *Process) Scrape(t require.TestingT) Metrics {
	metrics := Metrics{}
	for line := range strings.Lines(Get(t, p.URL+"/metrics")) {
		name := line[:max(strings.IndexAny(line, "{ "), 0)]
		if name == "" || name == "#" || strings.HasSuffix(name, "_bucket") {
			continue
		}
		value, err := strconv.ParseFloat(strings.TrimSpace(line[strings.LastIndexByte(line, ' '):]), 64)
		require.NoError(t, err, line)
		labels := map[string]string{}
		for _, pair := range labelPair.FindAllStringSubmatch(line, -1) {
			labels[pair[1]] = pair[2]
		}
		metrics[name] = append(metrics[name], Sample{labels, value})
	}
	return metrics
}

// Select returns the samples of a metric that have some labels, given as name, value, name, ...
func (m Metrics) Select(name string, labels ...string) []Sample {
	return slices.DeleteFunc(slices.Clone(m[name]), func(sample Sample) bool {
		for pair := range slices.Chunk(labels, 2) {
			if sample.Labels[pair[0]] != pair[1] {
				return true
			}
		}
		return false
	})
}

// Sum adds up the whole part of each sample that [Metrics.Select] returns.
func (m Metrics) Sum(name string, labels ...string) (sum int) {
	for _, sample := range m.Select(name, labels...) {
		sum += int(sample.Value)
	}
	return sum
}

// Usage is what a process holds. Heap is in bytes, as of the last garbage collection.
type Usage struct{ Heap, Goroutines, Files int }

// Usage reads it from Go's own metrics. Files is 0 where the system does not say.
func (m Metrics) Usage() Usage {
	// The next collection is due at some percent over what the last one found alive.
	heap := m.Sum("go_memstats_next_gc_bytes") * 100 / (100 + m.Sum("go_gc_gogc_percent"))
	return Usage{heap, m.Sum("go_goroutines"), m.Sum("process_open_fds")}
}
