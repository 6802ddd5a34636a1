package exporter

import (
	"context"
	"crypto/rand"

	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/sdk/resource"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/trace"

	"github.com/llmcanary/llmcanary/probe"
)

// tracer makes a probe's span once the probe is over, when it is known whether
// the span is wanted. The zero tracer makes none.
type tracer struct {
	sdk  trace.Tracer
	good sdktrace.Sampler
}

func newTracer(res *resource.Resource, ratio float64, queue *spanQueue) *tracer {
	provider := sdktrace.NewTracerProvider(
		sdktrace.WithResource(res),
		sdktrace.WithSampler(sdktrace.AlwaysSample()), // whatever OTEL_TRACES_SAMPLER says
		// Spans are bounded as they are built. A limit from the environment would cut a body unmarked.
		sdktrace.WithRawSpanLimits(sdktrace.SpanLimits{AttributeValueLengthLimit: -1, AttributeCountLimit: -1, EventCountLimit: -1}),
		sdktrace.WithIDGenerator(givenIDs{}),
		sdktrace.WithSpanProcessor(queue),
	)
	return &tracer{provider.Tracer(scopeName, trace.WithInstrumentationVersion(buildVersion())), sdktrace.TraceIDRatioBased(ratio)}
}

// trace queues the span of res, unless it is sampled away, and returns what an
// exemplar may point at. With no spans at all, the id still leads to the log line
// and the probe's page.
func (t *tracer) trace(target *Target, res *probe.Result) trace.SpanContext {
	// An id that does not parse is zero, which the code below allows for.
	traceID, _ := trace.TraceIDFromHex(res.TraceID)
	spanID, _ := trace.SpanIDFromHex(res.SpanID)
	ids := trace.SpanContextConfig{TraceID: traceID, SpanID: spanID}
	if t.sdk == nil {
		ids.TraceFlags = ids.TraceFlags.WithSampled(traceID.IsValid())
		return trace.NewSpanContext(ids)
	}
	if !traceID.IsValid() {
		_, _ = rand.Read(ids.TraceID[:]) // it never fails
	}
	if !spanID.IsValid() {
		_, _ = rand.Read(ids.SpanID[:])
	}
	ctx := context.WithValue(context.Background(), givenIDs{}, ids)
	if res.Good() && t.good.ShouldSample(sdktrace.SamplingParameters{ParentContext: ctx, TraceID: ids.TraceID}).Decision == sdktrace.Drop {
		return trace.SpanContext{}
	}
	if parent, err := trace.SpanIDFromHex(res.ParentSpanID); err == nil {
		ctx = trace.ContextWithSpanContext(ctx, trace.NewSpanContext(trace.SpanContextConfig{TraceID: ids.TraceID, SpanID: parent}))
	}

	operation, _ := genAINames(target.API)
	_, span := t.sdk.Start(ctx, operation+" "+clip(target.Model, maxTextBytes),
		trace.WithSpanKind(trace.SpanKindClient), trace.WithTimestamp(res.StartedAt))
	span.SetAttributes(spanAttributes(target, res)...)
	for _, e := range []struct {
		name string
		at   *float64
	}{{"connected", res.Phases.Connect}, {"headers", res.Phases.Headers}, {"first_token", res.TTFT}, {"first_output", res.TTFO}} {
		if e.at != nil {
			span.AddEvent(e.name, trace.WithTimestamp(after(res, *e.at)))
		}
	}
	if res.Failed() {
		span.SetStatus(codes.Error, clip(res.Error, maxTextBytes))
	}
	span.End(trace.WithTimestamp(after(res, res.Duration)))
	return span.SpanContext()
}

// givenIDs hands the SDK the ids that the probe has already sent in traceparent.
// It is also their key in the context.
type givenIDs struct{}

func (givenIDs) NewIDs(ctx context.Context) (trace.TraceID, trace.SpanID) {
	ids, _ := ctx.Value(givenIDs{}).(trace.SpanContextConfig)
	return ids.TraceID, ids.SpanID
}

func (g givenIDs) NewSpanID(ctx context.Context, _ trace.TraceID) trace.SpanID {
	_, id := g.NewIDs(ctx)
	return id
}
