package ruletest

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"time"
)

const (
	sec = time.Second
	m   = time.Minute
	h   = time.Hour
	day = 24 * h
)

// A source gives the series that one scrape sees. It is called in order of time.
type source func(now time.Duration) map[string]float64

// result is what came of a probe that was due. The zero value is a healthy answer.
type result struct {
	outcome, warning, skipped string
	slowdown                  float64 // of TTFT, whose SLO is missed from 4 on
	slowTokens, short         bool
	goodTurns                 int  // of a conversation, before the one that this describes
	lost                      bool // it never returned
}

// behaviour gives the result of a target's nth probe. Nil means that the target is not exported.
type behaviour func(n int) result

func always(r result) behaviour        { return func(int) result { return r } }
func healthy(int) result               { return result{} }
func failing(outcome string) behaviour { return always(result{outcome: outcome}) }
func skipping(reason string) behaviour { return always(result{skipped: reason}) }

// oneIn behaves as rare on every kth probe, and else as usual.
func oneIn(k int, rare, usual behaviour) behaviour {
	return func(n int) result {
		if n%k == 0 {
			return rare(n)
		}
		return usual(n)
	}
}

// atRandom behaves as b on a share of the probes, and is else healthy.
func atRandom(share float64, seed uint64, b behaviour) behaviour {
	random := rand.New(rand.NewPCG(seed, 0))
	return func(n int) result {
		if random.Float64() < share {
			return b(n)
		}
		return result{}
	}
}

// timeline holds values by the time from which they apply.
type timeline[T any] map[time.Duration]T

func (l timeline[T]) at(now time.Duration) (value T, ok bool) {
	latest := time.Duration(-1)
	for from, v := range l {
		if from <= now && from > latest {
			latest, value, ok = from, v, true
		}
	}
	return value, ok
}

// target is one replica as one prober exports it. It is healthy until its script says otherwise.
type target struct {
	name, address string
	instance      string        // default "a"
	every         time.Duration // default 30 s
	turns         int           // of a conversation; default none
	histograms    bool          // left out by default, to keep the files small
	unstreamed    bool          // its only latency is E2EL
	countersOnly  bool          // a rest shows in nothing but the count of skips
	labels        string        // its own and the scrape's, as in `,team="search"`
	alerts        *settings     // default: an exporter from before there were any
	confirms      bool          // a first failure is followed at once by up to three confirming probes
	resumes       bool          // its run of failures outlasts a restart, and its counters do not
	script        script
}

// settings are a target's `alerts`, as the exporter states them.
type settings struct {
	template, group string
	rank            float64 // among probers that disagree
	minProbers      float64
	slowdown        float64
	pageOn          string
}

type script = timeline[behaviour]

func (t target) source() source {
	t.every = cmp.Or(t.every, 30*sec)
	var state, stopped *exported
	start := func() {
		if state != nil {
			return
		}
		state = newExported(t)
		if run := state.series("consecutive_failures", ""); t.resumes && stopped != nil {
			state.values[run] = stopped.values[run]
		}
	}
	n := 0
	return func(now time.Duration) map[string]float64 {
		for ; time.Duration(n)*t.every <= now; n++ {
			due := time.Duration(n) * t.every
			if b := t.behaviourAt(due); b != nil {
				start()
				state.record(due, b(n))
				state.confirm(due, n)
			}
		}
		if t.behaviourAt(now) == nil {
			state, stopped = nil, cmp.Or(state, stopped)
			return nil
		}
		start()
		return state.values
	}
}

func (t target) behaviourAt(now time.Duration) behaviour {
	if b, ok := t.script.at(now); ok {
		return b
	}
	return healthy
}

// exported follows the exporter's contract, in docs/telemetry.md, for the metrics that the rules read.
// To keep the files small, most counters appear only once they move.
type exported struct {
	target
	values map[string]float64
}

func newExported(t target) *exported {
	e := &exported{t, map[string]float64{}}
	e.set("probe_interval_seconds", "", t.every.Seconds())
	for _, slo := range []string{"availability", "ttft", "goodput"} {
		e.set("slo_objective_ratio", fmt.Sprintf(",slo=%q", slo), 0.99)
		e.judge(slo, true, 0)
		e.judge(slo, false, 0)
	}
	if t.alerts != nil {
		e.state(*t.alerts)
	}
	return e
}

func (e *exported) state(s settings) {
	route := fmt.Sprintf(",alert_group=%q", cmp.Or(s.group, s.template, e.name))
	if s.template != "" {
		route += fmt.Sprintf(",template=%q", s.template)
	}
	e.set("alert_route", route, 100+s.rank)
	if s.minProbers > 0 {
		e.set("alert_min_probers", "", s.minProbers)
	}
	if s.slowdown > 0 {
		e.set("alert_slowdown_ratio", "", s.slowdown)
	}
	if s.pageOn != "" {
		e.set("alert_page_on", fmt.Sprintf(",outcome=%q", s.pageOn), 1)
	}
}

// confirm follows the nth probe, if it was a first failure, with probes 5 s apart.
func (e *exported) confirm(due time.Duration, n int) {
	run := e.series("consecutive_failures", "")
	if !e.confirms || e.values[run] != 1 {
		return
	}
	for i := 1; i <= 3 && e.values[run] > 0; i++ {
		r := e.behaviourAt(due + time.Duration(i)*5*sec)(n)
		e.add("confirmations_total", fmt.Sprintf(",outcome=%q", cmp.Or(r.outcome, "success")), 1)
		if e.values[run]++; r.outcome == "" {
			e.values[run] = 0
		}
	}
}

func (e *exported) series(metric, labels string) string {
	if e.address != "" {
		labels += fmt.Sprintf(",address=%q", e.address)
	}
	return fmt.Sprintf(`llmcanary_%s{job="probes",instance=%q,target=%q,model="m"%s}`, metric, cmp.Or(e.instance, "a"), e.name, e.labels+labels)
}

func (e *exported) set(metric, labels string, v float64) { e.values[e.series(metric, labels)] = v }
func (e *exported) add(metric, labels string, v float64) { e.values[e.series(metric, labels)] += v }

func (e *exported) judge(slo string, good bool, count float64) {
	e.add("slo_probes_total", fmt.Sprintf(",slo=%q,result=%q", slo, map[bool]string{true: "good", false: "bad"}[good]), count)
}

func (e *exported) record(now time.Duration, r result) {
	switch {
	case r.lost:
	case r.skipped != "":
		e.skip(r.skipped)
	default:
		if e.turns > 0 {
			e.add("conversations_total", "", 1)
		}
		for range r.goodTurns {
			e.finish(result{})
		}
		for range max(e.turns, 1) - r.goodTurns {
			if e.finish(r); r.outcome != "" {
				break
			}
		}
		e.set("last_probe_timestamp_seconds", "", now.Seconds())
		if r.outcome == "" {
			e.set("consecutive_failures", "", 0)
		} else {
			e.add("consecutive_failures", "", 1)
		}
	}
}

func (e *exported) skip(reason string) {
	label := fmt.Sprintf(",reason=%q", reason)
	e.add("probes_skipped_total", label, 1)
	if e.countersOnly {
		return
	}
	if reason == "paused" || reason == "budget" {
		e.set("resting", label, 1)
	}
	if _, ok := e.values[e.series("consecutive_failures", "")]; ok && reason == "paused" {
		e.set("consecutive_failures", "", 0)
	}
}

func (e *exported) finish(r result) {
	for _, label := range []string{`,reason="paused"`, `,reason="budget"`} {
		if e.values[e.series("resting", label)] == 1 {
			e.set("resting", label, 0)
		}
	}
	ok := r.outcome == ""
	e.add("probes_total", fmt.Sprintf(",outcome=%q", cmp.Or(r.outcome, "success")), 1)
	e.judge("availability", ok, 1)
	e.judge("ttft", ok && r.slowdown < 4, 1)
	e.judge("goodput", ok && r.slowdown < 4, 1)
	if !ok {
		return
	}
	if r.warning != "" {
		e.add("probe_warnings_total", fmt.Sprintf(",warning=%q", r.warning), 1)
	}
	if e.histograms && e.unstreamed {
		e.observe("e2el_seconds", 0.25*max(r.slowdown, 1))
	} else if e.histograms {
		e.observe("ttft_seconds", 0.25*max(r.slowdown, 1))
		e.observe("tpot_seconds", map[bool]float64{false: 1.0 / 64, true: 1.0 / 16}[r.slowTokens])
		e.observe("output_tokens", map[bool]float64{false: 64, true: 4}[r.short])
	}
}

func (e *exported) observe(histogram string, v float64) {
	e.add(histogram+"_sum", "", v)
	e.add(histogram+"_count", "", 1)
}

// unlisted is the value of a gauge that is not exported.
const unlisted = -1

type levels = timeline[float64]

// gauge is a series with given values.
func gauge(series string, values levels) source {
	return func(now time.Duration) map[string]float64 {
		if v, ok := values.at(now); ok && v != unlisted {
			return map[string]float64{series: v}
		}
		return nil
	}
}

// counter is a series that grows by given amounts a minute.
func counter(series string, perMinute levels) source {
	var total float64
	var last time.Duration
	return func(now time.Duration) map[string]float64 {
		rate, _ := perMinute.at(now)
		total, last = total+rate*(now-last).Minutes(), now
		return map[string]float64{series: total}
	}
}

// prober is an llmcanary process, by whether its scrape works (1), fails (0) or is unlisted.
func prober(instance string, up levels) source {
	labels := fmt.Sprintf(`job="probes",instance=%q`, instance)
	return func(now time.Duration) map[string]float64 {
		series := gauge("up{"+labels+"}", up)(now)
		if v, _ := up.at(now); v == 1 {
			series[fmt.Sprintf(`llmcanary_build_info{%s,external_url="http://%s:9464"}`, labels, instance)] = 1
		}
		return series
	}
}

func running(instance string) source { return prober(instance, levels{0: 1}) }
