package fleet

import (
	"github.com/llmcanary/llmcanary/internal/config"
	"github.com/llmcanary/llmcanary/internal/fingerprint"
	"github.com/llmcanary/llmcanary/internal/target"
	"github.com/llmcanary/llmcanary/probe"
)

// Sink is somewhere that results go. It returns the Recorder for a target that
// is probed at url, which is masked. That takes the place of any it gave for the
// same name and address.
type Sink func(t config.Target, url string) (Recorder, error)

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

// Resumer is a Recorder that counts runs of failures.
type Resumer interface {
	// Resume gives the run from before a restart, ahead of any result.
	Resume(target.Run)
}

// recorders is a target's Recorder from each sink.
type recorders []Recorder

func newRecorders(sinks []Sink, t config.Target, url string) (recorders, error) {
	var all recorders
	for _, sink := range sinks {
		r, err := sink(t, url)
		if err != nil {
			all.Remove()
			return nil, err
		}
		all = append(all, r)
	}
	return all, nil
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

func (all recorders) Resume(run target.Run) {
	for _, r := range all {
		if r, ok := r.(Resumer); ok {
			r.Resume(run)
		}
	}
}
