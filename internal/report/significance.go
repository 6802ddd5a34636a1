package report

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/combin"
	"gonum.org/v1/gonum/stat/distuv"
)

// slowerP is the one-sided p-value of the Mann-Whitney test that after is larger
// than before. It goes by rank, so one cold start cannot make or hide a regression.
func slowerP(before, after []float64) float64 {
	all := slices.Concat(after, before)
	slices.Sort(all)
	ranks := func(xs []float64) []float64 {
		out := make([]float64, len(xs))
		for i, x := range xs {
			first, _ := slices.BinarySearch(all, x)
			end, _ := slices.BinarySearch(all, math.Nextafter(x, math.Inf(1)))
			out[i] = float64(first+1+end) / 2 // ties share their mean rank
		}
		return out
	}
	mean, variance := stat.MeanVariance(ranks(all), nil)
	if variance == 0 {
		return 1
	}
	n, m := float64(len(after)), float64(len(before))
	excess := n*(stat.Mean(ranks(after), nil)-mean) - 0.5 // corrected for continuity
	return distuv.UnitNormal.CDF(-excess / math.Sqrt(variance*n*m/(n+m)))
}

// leastSlowerP is the smallest p-value that untied samples of these sizes can give.
func leastSlowerP(before, after int) float64 {
	xs := make([]float64, before+after)
	for i := range xs {
		xs[i] = float64(i)
	}
	return slowerP(xs[:before], xs[before:])
}

// tally is how many of so many probes failed.
type tally struct{ failed, of int }

// failsMoreP is the one-sided mid-p-value of Fisher's exact test that after has
// the higher failure rate. The plain p-value is far too timid at a few dozen probes.
func failsMoreP(before, after tally) float64 {
	logChoose := func(n, k int) float64 { return combin.LogGeneralizedBinomial(float64(n), float64(k)) }
	failed := before.failed + after.failed
	chance := func(k int) float64 {
		return math.Exp(logChoose(after.of, k) + logChoose(before.of, failed-k) - logChoose(before.of+after.of, failed))
	}
	p := chance(after.failed) / 2
	for k := after.failed + 1; k <= min(failed, after.of); k++ {
		p += chance(k)
	}
	return min(p, 1)
}
