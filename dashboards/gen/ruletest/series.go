package ruletest

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
)

// series scrapes the scenario's sources at every step.
func (s scenario) series(step time.Duration) []object {
	sources := slices.Clone(s.others)
	if sources == nil {
		sources = []source{running("a")}
	}
	for _, t := range s.targets {
		sources = append(sources, t.source())
	}
	scrapes := int(s.length/step) + 1
	samples := map[string][]*float64{}
	for i := range scrapes {
		for _, scrape := range sources {
			for name, v := range scrape(time.Duration(i) * step) {
				if samples[name] == nil {
					samples[name] = make([]*float64, scrapes)
				}
				samples[name][i] = &v
			}
		}
	}
	series := []object{}
	for _, name := range slices.Sorted(maps.Keys(samples)) {
		series = append(series, object{"series": name, "values": notation(samples[name])})
	}
	return series
}

// notation writes samples as promtool reads them. Nil is a scrape that lacks the series.
func notation(samples []*float64) string {
	number := func(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) }
	var words []string
	for len(samples) > 0 {
		n := 1
		if samples[0] == nil {
			for n < len(samples) && samples[n] == nil {
				n++
			}
			words = append(words, "stale")
			if n > 1 {
				words = append(words, fmt.Sprintf("_x%d", n-1))
			}
		} else {
			rise := func(i int) float64 { return *samples[i] - *samples[i-1] }
			for n < len(samples) && samples[n] != nil && rise(n) == rise(1) && rise(n) >= 0 {
				n++
			}
			if n > 2 {
				words = append(words, fmt.Sprintf("%s+%sx%d", number(*samples[0]), number(rise(1)), n-1))
			} else {
				words, n = append(words, number(*samples[0])), 1
			}
		}
		samples = samples[n:]
	}
	return strings.Join(words, " ")
}
