package otlp

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/sdk/instrumentation"
	sdkmetric "go.opentelemetry.io/otel/sdk/metric"
	"go.opentelemetry.io/otel/sdk/metric/metricdata"
	"go.opentelemetry.io/otel/sdk/resource"

	"github.com/llmcanary/llmcanary/exporter/internal/metrics"
)

// metricSender pushes the metrics a batch at a time. The SDK's PeriodicReader
// would hold every target's data at once, and bounds a batch in points, not bytes.
type metricSender struct {
	client   sdkmetric.Exporter
	resource *resource.Resource
	meters   func() []*metrics.Meter
	interval time.Duration
	reporter *reporter
}

func (s *metricSender) run(ctx context.Context, stop <-chan struct{}) {
	tick := time.NewTicker(s.interval)
	defer tick.Stop()
	for {
		select {
		case <-tick.C:
			if ctx.Err() == nil { // a tick may be left over from the request that was cut
				_ = s.export(ctx) // reporter has logged and counted it
			}
		case <-stop:
			return
		}
	}
}

func (s *metricSender) finish(ctx context.Context) error {
	defer func() { _ = s.client.Shutdown(ctx) }() // it only closes the connection
	if err := s.export(ctx); err != nil {
		return fmt.Errorf("the last metrics were not delivered: %w", err)
	}
	return nil
}

// export ends at the first batch that finds the collector away. One that it
// refuses does not hold back the other targets.
func (s *metricSender) export(ctx context.Context) error {
	var batch metricBatch
	var refused error
	meters := s.meters()
	for i, m := range meters {
		collected, err := m.Collect(ctx)
		if err != nil {
			return s.reporter.report(err)
		}
		before := batch.bytes
		for _, metric := range collected {
			batch.add(m, metric)
		}
		// Targets are much alike, so this one's size predicts the next one's.
		if next := batch.bytes - before; i < len(meters)-1 && batch.bytes+next <= maxBatchBytes {
			continue
		}
		err = s.client.Export(ctx, batch.take(s.resource))
		masked := s.reporter.report(err)
		if _, final := rejection(err, 0); err != nil && !final {
			return errors.Join(refused, masked)
		}
		if refused == nil {
			refused = masked
		}
	}
	return refused
}

// metricBatch merges the metrics of several meters by name.
type metricBatch struct {
	byID  [metrics.Count]metricdata.Metrics
	bytes int
}

// add takes metric over, and gives its points the meter's labels.
func (b *metricBatch) add(m *metrics.Meter, metric metricdata.Metrics) {
	label := func(set *attribute.Set, buckets int) {
		const pointBytes, histogramBytes, bucketBytes = 40, 100, 16
		all := metrics.Join(m.Labels(), set.ToSlice())
		*set = attribute.NewSet(all...)
		b.bytes += pointBytes + attributeBytes(all, wireOverhead)
		if buckets > 0 {
			b.bytes += histogramBytes + buckets*bucketBytes
		}
	}
	merged := &b.byID[m.Catalog().ID(metric.Name)]
	switch data := metric.Data.(type) {
	case metricdata.Sum[float64]:
		for i := range data.DataPoints {
			label(&data.DataPoints[i].Attributes, 0)
		}
		earlier, _ := merged.Data.(metricdata.Sum[float64])
		data.DataPoints = append(earlier.DataPoints, data.DataPoints...)
		metric.Data = data
	case metricdata.Gauge[float64]:
		for i := range data.DataPoints {
			label(&data.DataPoints[i].Attributes, 0)
		}
		earlier, _ := merged.Data.(metricdata.Gauge[float64])
		data.DataPoints = append(earlier.DataPoints, data.DataPoints...)
		metric.Data = data
	case metricdata.Histogram[float64]:
		for i := range data.DataPoints {
			label(&data.DataPoints[i].Attributes, len(data.DataPoints[i].BucketCounts))
		}
		earlier, _ := merged.Data.(metricdata.Histogram[float64])
		data.DataPoints = append(earlier.DataPoints, data.DataPoints...)
		metric.Data = data
	case metricdata.ExponentialHistogram[float64]:
		for i := range data.DataPoints {
			label(&data.DataPoints[i].Attributes, 1+len(data.DataPoints[i].PositiveBucket.Counts))
		}
		earlier, _ := merged.Data.(metricdata.ExponentialHistogram[float64])
		data.DataPoints = append(earlier.DataPoints, data.DataPoints...)
		metric.Data = data
	}
	*merged = metric
}

// take empties the batch into a request.
func (b *metricBatch) take(res *resource.Resource) *metricdata.ResourceMetrics {
	filled := slices.DeleteFunc(slices.Clone(b.byID[:]), func(m metricdata.Metrics) bool { return m.Data == nil })
	*b = metricBatch{}
	scope := instrumentation.Scope{Name: metrics.ScopeName, Version: metrics.BuildVersion()}
	return &metricdata.ResourceMetrics{Resource: res, ScopeMetrics: []metricdata.ScopeMetrics{{Scope: scope, Metrics: filled}}}
}

// What an attribute takes besides its text.
const (
	wireOverhead   = 12
	memoryOverhead = 64
)

func attributeBytes(attrs []attribute.KeyValue, overhead int) int {
	n := 0
	for _, a := range attrs {
		n += overhead + len(a.Key)
		if a.Value.Type() == attribute.STRING {
			n += len(a.Value.AsString())
		}
	}
	return n
}
