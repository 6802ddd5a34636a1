package exporter

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"sync"
	"time"

	"go.opentelemetry.io/otel/sdk/resource"
	semconv "go.opentelemetry.io/otel/semconv/v1.41.0"
)

// maxBatchBytes bounds one OTLP request, by an estimate that errs high. It is
// under gRPC's default limit of 4 MiB, and nginx's of 1 MiB.
const maxBatchBytes = 900 << 10

// lastChance is the part of a shutdown that a stuck request cannot take from the last
// export. It is short, since a request that was only slow is sent twice if it is cut.
const lastChance = 500 * time.Millisecond

// sender sends one signal. Both methods return promptly when ctx ends.
type sender interface {
	// run sends until stop is closed.
	run(ctx context.Context, stop <-chan struct{})
	// finish sends once more, and closes the connection.
	finish(ctx context.Context) error
}

// pusher owns the goroutines that talk to the collector, one per signal.
type pusher struct {
	tracer *tracer

	stop  func() // asks for a last export
	hurry func() // cuts a request that began before it
	abort func() // cuts the last export too
	done  sync.WaitGroup
	errs  []error // of the senders, once done
}

func startPusher(ctx context.Context, o OTLP, meters func() []*meter, process *meter, log *slog.Logger) (*pusher, error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	traces, err := o.destination(signalTraces)
	if err != nil {
		return nil, err
	}
	metrics, err := o.destination(signalMetrics)
	if err != nil {
		return nil, err
	}
	o.warnOfClashes(signalTraces, traces, log)
	o.warnOfClashes(signalMetrics, metrics, log)

	res := newResource(ctx, log)
	p := &pusher{tracer: &tracer{}}
	var senders []sender
	var spans *spanSender
	if traces != nil {
		client, err := traces.spanClient(ctx)
		if err != nil {
			return nil, err
		}
		spans = &spanSender{client, newSpanQueue(process), newHealth(signalTraces, traces, process, log)}
		p.tracer = newTracer(res, o.sampleRatio(), spans.queue)
		senders = append(senders, spans)
	}
	if metrics != nil {
		client, err := metrics.metricClient(ctx)
		if err != nil {
			if spans != nil {
				_ = spans.client.Shutdown(ctx) // it has sent nothing
			}
			return nil, err
		}
		senders = append(senders, &metricSender{client, res, meters, o.interval(), newHealth(signalMetrics, metrics, process, log)})
	}
	p.start(senders...)
	return p, nil
}

func (p *pusher) start(senders ...sender) {
	ctx, abort := context.WithCancel(context.Background())
	routine, hurry := context.WithCancel(ctx)
	stop := make(chan struct{})
	p.stop, p.hurry, p.abort = sync.OnceFunc(func() { close(stop) }), hurry, abort
	p.errs = make([]error, len(senders))
	for i, s := range senders {
		p.done.Go(func() {
			s.run(routine, stop)
			p.errs[i] = s.finish(ctx)
		})
	}
}

func (p *pusher) shutdown(ctx context.Context) error {
	defer p.abort()
	defer context.AfterFunc(ctx, p.abort)()
	if deadline, ok := ctx.Deadline(); ok {
		defer time.AfterFunc(time.Until(deadline)-lastChance, p.hurry).Stop()
	}
	p.stop()
	p.done.Wait()
	return errors.Join(p.errs...)
}

// newResource lets OTEL_SERVICE_NAME and OTEL_RESOURCE_ATTRIBUTES override ours.
func newResource(ctx context.Context, log *slog.Logger) *resource.Resource {
	res, err := resource.New(ctx,
		resource.WithAttributes(
			semconv.ServiceName("llmcanary"),
			semconv.ServiceVersion(buildVersion()),
			// Not the host's name: two probers on one host would mix their counters.
			semconv.ServiceInstanceID(rand.Text())),
		resource.WithHost(), resource.WithTelemetrySDK(), resource.WithFromEnv())
	if err != nil {
		log.Warn("Some OTLP resource attributes are left out", "err", err)
	}
	return res
}
