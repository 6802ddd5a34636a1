// Package checkreport turns the results of a check into summaries, a comparison with
// an earlier check and a verdict, and writes them for people and for programs.
package checkreport

import (
	"fmt"
	"slices"
	"strings"

	"github.com/llmcanary/llmcanary/internal/text"
	"github.com/llmcanary/llmcanary/probe"
)

// Report is what a check found. Its JSON form is the baseline of later checks,
// by later releases too: fields may be added, but not renamed.
type Report struct {
	Probes       []probe.Result `json:"probes"`
	Targets      []Summary      `json:"targets"`
	Capabilities []Capability   `json:"capabilities,omitempty"`
	Comparisons  []Comparison   `json:"comparisons,omitempty"`
	Paused       []string       `json:"paused,omitempty"` // targets that were left out
	Errors       []string       `json:"errors,omitempty"` // what kept targets from being checked
	Interrupted  bool           `json:"interrupted,omitempty"`
}

// ID names a target, or one replica of it.
type ID struct {
	Target  string `json:"target"`
	Address string `json:"address,omitempty"`
}

func (id ID) String() string {
	if id.Address == "" {
		return id.Target
	}
	return id.Target + " @ " + id.Address
}

// New summarizes results for each of targets, in that order.
func New(targets []ID, results []probe.Result) *Report {
	r := &Report{Probes: append([]probe.Result{}, results...), Targets: []Summary{}}
	slices.SortStableFunc(r.Probes, func(a, b probe.Result) int { return a.StartedAt.Compare(b.StartedAt) })
	byID := map[ID][]probe.Result{}
	for _, p := range r.Probes {
		id := ID{p.Target, p.Address}
		byID[id] = append(byID[id], p)
	}
	for _, id := range targets {
		r.Targets = append(r.Targets, summarize(id, byID[id]))
	}
	return r
}

// Passed reports whether the check ran to its end and found nothing wrong.
func (r *Report) Passed() bool { return len(r.objections()) == 0 }

// objections lists the reasons why the check did not pass.
func (r *Report) objections() []string {
	var out []string
	add := func(n int, one, many string) {
		if n > 0 {
			out = append(out, fmt.Sprint(n, " ", text.Plural(n, one, many)))
		}
	}
	if r.Interrupted {
		out = append(out, "interrupted after "+text.Count(len(r.Probes), "probe"))
	} else if len(r.Probes) == 0 {
		out = append(out, "no probe finished")
	}
	add(len(r.Errors), "error", "errors")
	strict := r.heldOneByOne()
	if failed := count(strict, r.fatal); failed > 0 {
		out = append(out, fmt.Sprintf("%d of %s failed", failed, text.Count(len(r.Probes), "probe")))
	}
	add(count(strict, slow), "probe missed an SLO", "probes missed an SLO")
	add(count(r.Targets, Summary.missesObjective), "target missed its objective", "targets missed their objective")
	if names := r.missing(); len(names) > 0 {
		out = append(out, "in the baseline, but gone: "+text.Line(strings.Join(names, ", ")))
	}
	add(count(r.Capabilities, Capability.isBroken), "capability is broken", "capabilities are broken")
	add(count(r.Capabilities, Capability.isLost), "capability that worked could not be checked", "capabilities that worked could not be checked")
	add(count(r.Targets, Summary.modelChanged), "model changed", "models changed")
	add(count(r.Targets, Summary.modelUndecided), "fingerprint could not be compared", "fingerprints could not be compared")
	add(count(r.Comparisons, Comparison.regressed), "regression", "regressions")
	add(count(r.Comparisons, Comparison.undecided), "comparison could not be made", "comparisons could not be made")
	return out
}

// fatal reports whether p is a failure that fails the check by itself. Beside a
// baseline the failure rate is judged instead, unless p missed a threshold.
func (r *Report) fatal(p probe.Result) bool {
	hasThreshold := slices.ContainsFunc(p.SLOs, func(v probe.SLOVerdict) bool { return v.Threshold > 0 })
	return p.Failed() && (len(r.Comparisons) == 0 || hasThreshold)
}

func slow(p probe.Result) bool { return !p.Failed() && !p.Good() }

// verdict says in a line whether the check passed, and why.
func (r *Report) verdict() string {
	if objections := r.objections(); len(objections) > 0 {
		return "FAIL: " + strings.Join(objections, "; ")
	}
	line := fmt.Sprintf("PASS: %d of %s succeeded",
		len(r.Probes)-count(r.Probes, probe.Result.Failed), text.Count(len(r.Probes), "probe"))
	if slices.ContainsFunc(r.Targets, Summary.hasObjective) {
		line += "; each objective is met"
	}
	if len(r.Capabilities) > 0 {
		line += "; no capability is broken"
	}
	if len(r.Comparisons) > 0 {
		line += "; no regression from the baseline"
	}
	return line
}

// Notes returns the lines that a person should see when the report itself goes
// to a file. It is empty if the check passed and left nothing out.
func (r *Report) Notes() string {
	lines := remarks(r)
	if !r.Passed() {
		lines = append(lines, r.verdict())
	}
	return indent(strings.Join(lines, "\n"), "")
}

func count[T any](items []T, match func(T) bool) int {
	n := 0
	for _, item := range items {
		if match(item) {
			n++
		}
	}
	return n
}
