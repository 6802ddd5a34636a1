package incident

import (
	"slices"
	"time"

	"github.com/llmcanary/llmcanary/internal/target"
	"github.com/llmcanary/llmcanary/probe"
)

// successesToEnd is how many successes in a row end an incident.
const successesToEnd = 3

// event is the verdict on a probe or, if it has no outcome, the end of a run of failures.
// A probe that is still running stands in as an event that ends a run of successes too.
type event struct {
	Probe
	Interval time.Duration `json:"interval"`
	Idle     string        `json:"idle,omitempty"` // why nothing was probed before it, if that is known
	running  bool
}

// detector finds the incidents in events, which it must be given in order of start.
type detector struct {
	Failing    []event `json:"failing,omitempty"`    // in a row, and too few for an incident
	Recovering []event `json:"recovering,omitempty"` // successes in a row, too few to end it
	LastGood   *Probe  `json:"last_good,omitempty"`

	open  *Incident
	ended []*Incident
}

func (d *detector) clone() detector {
	c := detector{Failing: slices.Clone(d.Failing), Recovering: slices.Clone(d.Recovering), LastGood: d.LastGood}
	if d.open != nil {
		c.open = d.open.clone()
	}
	return c
}

func (d *detector) apply(e event) {
	switch {
	case e.running && d.open != nil:
		d.interruptRecovery()
	case e.Outcome == "":
		d.Failing = nil
	case d.open != nil:
		d.extend(e)
	case e.Outcome == probe.Success:
		d.Failing, d.LastGood = nil, &e.Probe
	default:
		if d.Failing = append(d.Failing, e); len(d.Failing) == target.OutageLength {
			d.begin()
		}
	}
}

func (d *detector) begin() {
	first := d.Failing[0]
	d.open = &Incident{
		StartedAt: first.StartedAt, FirstFailure: first.Probe, LastGood: d.LastGood,
		Step: max(first.Interval, time.Millisecond), ProbedTo: first.StartedAt,
	}
	for _, e := range d.Failing {
		d.extend(e)
	}
	d.Failing = nil
}

func (d *detector) extend(e event) {
	in := d.open
	in.Interval = max(in.Interval, e.Interval) // a change of interval is no gap
	in.noteGap(e.StartedAt, e.Idle)
	in.Interval = e.Interval
	if e.EndedAt().After(in.ProbedTo) {
		in.ProbedTo = e.EndedAt()
	}
	if e.Outcome != probe.Success {
		d.interruptRecovery()
		in.addFailure(e.Probe)
	} else if d.Recovering = append(d.Recovering, e); len(d.Recovering) == successesToEnd {
		in.end(d.Recovering[0].StartedAt)
		*d = detector{LastGood: &e.Probe, ended: append(d.ended, in)}
	}
}

func (d *detector) interruptRecovery() {
	for _, success := range d.Recovering {
		d.open.count(success.Probe)
	}
	d.Recovering = nil
}

// maxWindow bounds the events that a late one can be put before.
const maxWindow = 1024

// window feeds a detector events in the order in which probes finish. It holds
// back a second detector at the point that no probe in flight can precede, and
// runs the events after that again whenever one arrives late.
type window struct {
	settled   detector
	settledTo time.Time // the start of its last event
	events    []event   // since settled, by start
	current   detector  // after those; its ended are the ones that settled has yet to end
}

// add takes an event, and the starts of the probes that are now running behind it.
func (w *window) add(e event, overtaken []time.Time) {
	applied := len(w.events)
	w.events = slices.DeleteFunc(w.events, func(e event) bool { return e.running })
	isStale := len(w.events) < applied
	isStale = w.insert(e) || isStale
	for _, start := range overtaken {
		if start.After(w.settledTo) {
			isStale = w.insert(event{Probe: Probe{StartedAt: start}, running: true}) || isStale
		}
	}
	if isStale {
		w.current, applied = w.settled.clone(), 0
	}
	for _, e := range w.events[applied:] {
		w.current.apply(e)
	}
}

// endRun ends the run of failures now.
func (w *window) endRun() {
	e := event{Probe: Probe{StartedAt: time.Now()}}
	w.events = append(w.events, e)
	w.current.apply(e)
}

// insert puts e in its place, and reports whether that is before another event.
func (w *window) insert(e event) (isLate bool) {
	i := len(w.events)
	for i > 0 && w.events[i-1].StartedAt.After(e.StartedAt) {
		i--
	}
	w.events = slices.Insert(w.events, i, e)
	return i < len(w.events)-1
}

// incidents returns those that a late event could still change, oldest first.
func (w *window) incidents() []*Incident {
	if w.current.open == nil {
		return w.current.ended
	}
	return append(slices.Clip(w.current.ended), w.current.open)
}

// settle gives up changing what started before t, and returns how many incidents that makes final.
func (w *window) settle(t time.Time) (final int) {
	for len(w.events) > maxWindow || len(w.events) > 0 && w.events[0].StartedAt.Before(t) {
		w.settled.apply(w.events[0])
		w.settledTo = w.events[0].StartedAt
		w.events[0] = event{}
		w.events = w.events[1:]
	}
	final, w.settled.ended = len(w.settled.ended), nil
	w.current.ended = w.current.ended[final:]
	return final
}
