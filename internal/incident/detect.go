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
type event struct {
	Probe
	Interval time.Duration `json:"interval"`
	Idle     string        `json:"idle,omitempty"` // why nothing was probed before it, if that is known
}

func endOfRun() event { return event{Probe: Probe{StartedAt: time.Now()}} }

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
		for _, success := range d.Recovering {
			in.count(success.Probe)
		}
		d.Recovering = nil
		in.addFailure(e.Probe)
	} else if d.Recovering = append(d.Recovering, e); len(d.Recovering) == successesToEnd {
		in.end(d.Recovering[0].StartedAt)
		*d = detector{LastGood: &e.Probe, ended: append(d.ended, in)}
	}
}

// maxWindow bounds the events that a late one can be put before.
const maxWindow = 1024

// window feeds a detector events in the order in which probes finish. It holds
// back a second detector at the point that no probe in flight can precede, and
// runs the events after that again whenever one arrives late.
type window struct {
	settled detector
	events  []event  // since settled, by start
	current detector // after those; its ended are the ones that settled has yet to end
}

func (w *window) add(e event) {
	i := len(w.events)
	for i > 0 && w.events[i-1].StartedAt.After(e.StartedAt) {
		i--
	}
	w.events = slices.Insert(w.events, i, e)
	if i < len(w.events)-1 {
		w.current, i = w.settled.clone(), 0
	}
	for _, e := range w.events[i:] {
		w.current.apply(e)
	}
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
		w.events[0] = event{}
		w.events = w.events[1:]
	}
	final, w.settled.ended = len(w.settled.ended), nil
	w.current.ended = w.current.ended[final:]
	return final
}
