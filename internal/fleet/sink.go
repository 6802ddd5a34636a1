package fleet

import (
	"slices"

	"github.com/llmcanary/llmcanary/internal/config"
	"github.com/llmcanary/llmcanary/internal/fingerprint"
	"github.com/llmcanary/llmcanary/internal/target"
	"github.com/llmcanary/llmcanary/probe"
)

// Sink is somewhere that results go. It returns the Recorder for a target, which
// takes the place of any it gave for the same name and address.
type Sink func(Target) (Recorder, error)

// Target is what a Sink is told of a target.
type Target struct {
	config.Target
	MaskedURL   string     // where it is probed
	Interrupted target.Run // its run of failures from before a restart, or a change to the target
}

// Recorder takes all that happens to one target. Its methods are called
// concurrently, by the probes themselves, and must not wait for a disk or a network.
type Recorder interface {
	// Record takes the result of one request, and must not change its slices and maps.
	Record(probe.Result)
	// Skip counts n probes that were due and have no result.
	Skip(reason target.SkipReason, n int)
	// Remove says that the target is no longer configured. It is not called at shutdown.
	Remove()
}

// FingerprintRecorder is a Recorder that takes a target's fingerprint too.
type FingerprintRecorder interface {
	// ShowFingerprint gives the replica to ask for its status, or nil once there is none.
	ShowFingerprint(*fingerprint.Replica)
}

// SpendRecorder is a Recorder that counts what requests other than probes spend.
type SpendRecorder interface {
	RecordSpend(probe.Result)
}

// AlertRecorder is a Recorder that depends on a target's alerts or confirm_interval.
type AlertRecorder interface {
	// WithAlerts returns the Recorder to use once those are t's, which may be the same one.
	WithAlerts(t Target) (Recorder, error)
}

// recorders is a target's Recorder from each sink.
type recorders []Recorder

func newRecorders(sinks []Sink, t Target) (recorders, error) {
	var all recorders
	for _, sink := range sinks {
		r, err := sink(t)
		if err != nil {
			all.Remove()
			return nil, err
		}
		all = append(all, r)
	}
	return all, nil
}

func (all recorders) withAlerts(t Target) (next recorders, err error) {
	next = slices.Clone(all)
	for i, r := range all {
		if r, ok := r.(AlertRecorder); ok {
			if next[i], err = r.WithAlerts(t); err != nil {
				return nil, err
			}
		}
	}
	return next, nil
}

func (all recorders) Record(result probe.Result) {
	for _, r := range all {
		r.Record(result)
	}
}

func (all recorders) Skip(reason target.SkipReason, n int) {
	for _, r := range all {
		r.Skip(reason, n)
	}
}

func (all recorders) Remove() {
	for _, r := range all {
		r.Remove()
	}
}

func (all recorders) ShowFingerprint(replica *fingerprint.Replica) {
	for _, r := range all {
		if r, ok := r.(FingerprintRecorder); ok {
			r.ShowFingerprint(replica)
		}
	}
}

func (all recorders) RecordSpend(result probe.Result) {
	for _, r := range all {
		if r, ok := r.(SpendRecorder); ok {
			r.RecordSpend(result)
		}
	}
}
