package exporter

import (
	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"

	"github.com/llmcanary/llmcanary/exporter/internal/metrics"
	"github.com/llmcanary/llmcanary/internal/fingerprint"
	"github.com/llmcanary/llmcanary/probe"
)

// Fingerprint says whether a target's model still behaves as it did.
type Fingerprint struct {
	State string // "learning", "same", "changed" or "unavailable"
	// Distance is how far the answers are from the reference, and Threshold how far is
	// a change. Neither is exported while Threshold is 0.
	Distance, Threshold float64
}

// SetFingerprint has read called at each collection. With nil, the fingerprint's series end.
func (r *Recorder) SetFingerprint(read func() Fingerprint) {
	r.meter.Lock()
	r.fingerprint = read
	r.meter.Unlock()
	if read == nil {
		return
	}
	r.observeFingerprint.Do(func() {
		if err := r.meter.Observe(r.reportFingerprint, metrics.FingerprintState, metrics.FingerprintDistance, metrics.FingerprintThreshold); err != nil {
			otel.Handle(err)
		}
	})
}

func (r *Recorder) reportFingerprint(report metrics.Report) {
	if r.fingerprint == nil {
		return
	}
	f := r.fingerprint()
	for _, state := range fingerprint.States() {
		report(metrics.FingerprintState, boolValue(f.State == string(state)), attribute.String("state", string(state)))
	}
	if f.Threshold > 0 {
		report(metrics.FingerprintDistance, f.Distance)
		report(metrics.FingerprintThreshold, f.Threshold)
	}
}

// RecordSpend counts the tokens and the cost of a request that is no probe, such as a [probe.Sample].
func (r *Recorder) RecordSpend(res probe.Result) {
	if r.removed.Load() {
		return
	}
	r.meter.Lock()
	defer r.meter.Unlock()
	r.recordSpend(&res)
}
