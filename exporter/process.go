package exporter

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/prometheus/common/version"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/metric"
)

// Template is the state of discovery for one target that stands for many.
type Template struct {
	Name                string
	Targets, MinTargets int
	// Failures is the number of failed refreshes so far.
	Failures int64
	// Refused counts the targets left out, by reason: "max_targets", "host",
	// "invalid" or "duplicate".
	Refused map[string]int
}

// process holds the metrics that belong to no target.
type process struct {
	meter     *meter // its lock protects templates
	templates []Template
}

func newProcess(c *catalog, externalURL string) (*process, error) {
	p := &process{meter: newMeter(c, nil)}
	p.meter.record(buildInfo, 1,
		attribute.String("version", buildVersion()),
		attribute.String("revision", version.GetRevision()),
		attribute.String("goversion", version.GoVersion),
		labelExternalURL.String(validText(strings.TrimRight(externalURL, "/"))))
	p.meter.record(reloadOK, 1)
	p.meter.record(starved, 0)
	for _, s := range []signal{signalMetrics, signalTraces} {
		p.meter.record(exportFailures, 0, s.label())
	}
	p.meter.record(spansDropped, 0, statusLabel(false))
	p.meter.record(spansDropped, 0, statusLabel(true))
	return p, p.observeTemplates()
}

// observeTemplates uses observable instruments, whose series end when they are
// no longer reported.
func (p *process) observeTemplates() error {
	sdk, names := p.meter.sdk, &p.meter.catalog.names
	targets, err1 := sdk.Float64ObservableGauge(names[discoveryTargets])
	minTargets, err2 := sdk.Float64ObservableGauge(names[discoveryMinTargets])
	refused, err3 := sdk.Float64ObservableGauge(names[discoveryRefused])
	failures, err4 := sdk.Float64ObservableCounter(names[discoveryFailures])
	_, err5 := sdk.RegisterCallback(func(_ context.Context, o metric.Observer) error {
		for _, t := range p.templates {
			name := labelTemplate.String(t.Name)
			o.ObserveFloat64(targets, float64(t.Targets), metric.WithAttributes(name))
			o.ObserveFloat64(minTargets, float64(t.MinTargets), metric.WithAttributes(name))
			o.ObserveFloat64(failures, float64(t.Failures), metric.WithAttributes(name))
			for reason, n := range t.Refused {
				o.ObserveFloat64(refused, float64(n), metric.WithAttributes(name, labelReason.String(validText(reason))))
			}
		}
		return nil
	}, targets, minTargets, refused, failures)
	return errors.Join(err1, err2, err3, err4, err5)
}

func buildVersion() string {
	if version.Version == "" {
		return "devel"
	}
	return version.Version
}

// SetTemplates replaces the list of templates.
func (e *Exporter) SetTemplates(templates []Template) {
	templates = slices.Clone(templates)
	for i, t := range templates {
		templates[i].Name = validText(t.Name)
		templates[i].Refused = map[string]int{"max_targets": 0, "host": 0, "invalid": 0, "duplicate": 0}
		maps.Copy(templates[i].Refused, t.Refused)
	}
	e.process.meter.mu.Lock()
	defer e.process.meter.mu.Unlock()
	e.process.templates = templates
}

// ObserveLag records how long after its due time a probe started.
func (e *Exporter) ObserveLag(d time.Duration) {
	e.process.meter.update(scheduleLag, max(d, 0).Seconds())
}

// SetReloadOK records whether the config was accepted. It starts as true.
func (e *Exporter) SetReloadOK(ok bool) { e.process.meter.update(reloadOK, boolValue(ok)) }

// AddStarved records time that the process spent waiting for CPU.
func (e *Exporter) AddStarved(d time.Duration) { e.process.meter.update(starved, d.Seconds()) }
