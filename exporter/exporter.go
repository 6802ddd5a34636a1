// Package exporter turns probe results into OpenTelemetry metrics and spans.
// It serves the metrics to Prometheus and can push both over OTLP.
// Everything in it is safe for concurrent use.
package exporter

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"maps"
	"net/http"
	"slices"
	"sync"
)

// Config configures an [Exporter]. The zero value serves classic histograms to
// Prometheus, and uses OTLP only if the OTEL_* variables ask for it.
type Config struct {
	OTLP OTLP
	// NativeHistograms replaces the fixed buckets with exponential ones.
	NativeHistograms bool
	// ExternalURL is where people reach this process. Alerts link to it.
	ExternalURL string
	// Logger hears of trouble with exports. Default: nothing is logged.
	Logger *slog.Logger
}

// Exporter holds the metrics of a changing set of targets.
type Exporter struct {
	catalog *catalog
	process *process
	push    *pusher
	scraper *scraper

	mu        sync.Mutex // protects recorders
	recorders map[targetKey]*Recorder
}

// New returns an Exporter, which must be shut down. It does not wait for the
// collector, and ctx bounds only the set-up.
func New(ctx context.Context, cfg Config) (*Exporter, error) {
	log := cmp.Or(cfg.Logger, slog.New(slog.DiscardHandler))
	e := &Exporter{catalog: newCatalog(cfg.NativeHistograms), recorders: map[targetKey]*Recorder{}}
	var err error
	if e.process, err = newProcess(e.catalog, cfg.ExternalURL); err != nil {
		return nil, err
	}
	e.scraper = newScraper(e.catalog, e.meters, log)
	if e.push, err = startPusher(ctx, cfg.OTLP, e.meters, e.process.meter, log); err != nil {
		return nil, fmt.Errorf("otlp: %w", err)
	}
	return e, nil
}

// Add starts exporting t, with its counters at 0. In the same step it removes
// any target with the same Name and Address.
func (e *Exporter) Add(t Target) (*Recorder, error) {
	if err := t.check(); err != nil {
		return nil, fmt.Errorf("target %q: %w", t.Name, err)
	}
	r := newRecorder(e, t)
	e.mu.Lock()
	defer e.mu.Unlock()
	if old := e.recorders[t.key()]; old != nil {
		old.removed.Store(true)
	}
	e.recorders[t.key()] = r
	return r, nil
}

func (e *Exporter) remove(r *Recorder) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if !r.removed.Swap(true) {
		delete(e.recorders, r.target.key())
	}
}

// meters lists the process's meter and then each target's, in a stable order.
func (e *Exporter) meters() []*meter {
	e.mu.Lock()
	recorders := slices.Collect(maps.Values(e.recorders))
	e.mu.Unlock()
	slices.SortFunc(recorders, func(a, b *Recorder) int {
		return cmp.Or(cmp.Compare(a.target.Name, b.target.Name), cmp.Compare(a.target.Address, b.target.Address))
	})
	meters := []*meter{e.process.meter}
	for _, r := range recorders {
		meters = append(meters, r.meter)
	}
	return meters
}

// Handler serves /metrics, Go's and the process's own included, as text,
// OpenMetrics or protobuf.
func (e *Exporter) Handler() http.Handler { return e.scraper }

// Shutdown sends what OTLP has yet to send, and gives up when ctx ends. The error
// says what could not be delivered. Handler keeps working.
func (e *Exporter) Shutdown(ctx context.Context) error { return e.push.shutdown(ctx) }
