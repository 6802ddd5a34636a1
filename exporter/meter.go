package exporter

import (
	"context"
	"math"
	"sync"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/metric"
	sdkmetric "go.opentelemetry.io/otel/sdk/metric"
	"go.opentelemetry.io/otel/sdk/metric/exemplar"
	"go.opentelemetry.io/otel/sdk/metric/metricdata"
	"go.opentelemetry.io/otel/sdk/resource"
	"go.opentelemetry.io/otel/trace"
)

const scopeName = "github.com/llmcanary/llmcanary/exporter"

// meter is a MeterProvider for one owner: a target, or the process. The SDK cannot
// forget a series, but a whole provider can be left to the garbage collector.
type meter struct {
	catalog *catalog
	// labels are added on the way out, so that no series holds a copy.
	labels []attribute.KeyValue
	sdk    metric.Meter
	reader *sdkmetric.ManualReader

	// mu is held to record and to collect, so no reader sees half a probe.
	mu          sync.Mutex
	instruments [metricCount]any
}

func newMeter(c *catalog, labels []attribute.KeyValue) *meter {
	reader := sdkmetric.NewManualReader()
	provider := sdkmetric.NewMeterProvider(
		sdkmetric.WithReader(reader),
		sdkmetric.WithView(c.view),
		sdkmetric.WithResource(resource.Empty()),
		sdkmetric.WithExemplarFilter(exemplar.TraceBasedFilter),
		sdkmetric.WithCardinalityLimit(0),
	)
	return &meter{catalog: c, labels: labels, sdk: provider.Meter(scopeName), reader: reader}
}

// record adds v to a counter or histogram, or sets a gauge to it. The caller holds mu.
func (m *meter) record(id metricID, v float64, labels ...attribute.KeyValue) {
	m.recordTraced(trace.SpanContext{}, id, v, labels...)
}

// recordTraced also makes span the series' exemplar, if it is sampled.
func (m *meter) recordTraced(span trace.SpanContext, id metricID, v float64, labels ...attribute.KeyValue) {
	// One such value would spoil a sum for good.
	if !(v >= 0) || math.IsInf(v, 0) {
		return
	}
	ctx := context.Background()
	if span.IsSampled() {
		ctx = trace.ContextWithSpanContext(ctx, span)
	}
	switch i := m.instrument(id); m.catalog.definitions[id].kind {
	case counter:
		i.(metric.Float64Counter).Add(ctx, v, withLabels[metric.AddOption](m.catalog, labels)...)
	case gauge:
		i.(metric.Float64Gauge).Record(ctx, v, withLabels[metric.RecordOption](m.catalog, labels)...)
	case histogram:
		i.(metric.Float64Histogram).Record(ctx, v, withLabels[metric.RecordOption](m.catalog, labels)...)
	}
}

// withLabels lets all targets share one copy of each set, which the SDK keeps per series.
func withLabels[Option any](c *catalog, labels []attribute.KeyValue) []Option {
	if len(labels) == 0 {
		return nil
	}
	set := attribute.NewSet(labels...)
	option, ok := c.labelSets.Load(set.Equivalent())
	if !ok {
		option, _ = c.labelSets.LoadOrStore(set.Equivalent(), metric.WithAttributeSet(set))
	}
	return []Option{option.(Option)}
}

// update is record for a caller that does not hold mu.
func (m *meter) update(id metricID, v float64, labels ...attribute.KeyValue) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.record(id, v, labels...)
}

// instrument makes each instrument on first use: most targets never need some.
func (m *meter) instrument(id metricID) any {
	if m.instruments[id] == nil {
		// The SDK's only complaint is a bad name or view, and the catalog is constant.
		switch name := m.catalog.names[id]; m.catalog.definitions[id].kind {
		case counter:
			m.instruments[id], _ = m.sdk.Float64Counter(name)
		case gauge:
			m.instruments[id], _ = m.sdk.Float64Gauge(name)
		case histogram:
			m.instruments[id], _ = m.sdk.Float64Histogram(name)
		}
	}
	return m.instruments[id]
}

// collect returns a copy of every metric that has a value.
func (m *meter) collect(ctx context.Context) ([]metricdata.Metrics, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	var rm metricdata.ResourceMetrics
	if err := m.reader.Collect(ctx, &rm); err != nil || len(rm.ScopeMetrics) == 0 {
		return nil, err
	}
	return rm.ScopeMetrics[0].Metrics, nil
}

func boolValue(b bool) float64 {
	if b {
		return 1
	}
	return 0
}
