package exporter

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"sync"

	"go.opentelemetry.io/otel/sdk/resource"
	semconv "go.opentelemetry.io/otel/semconv/v1.41.0"
)

// maxBatchBytes bounds one OTLP request, by an estimate that errs high. It is
// under gRPC's default limit of 4 MiB, and nginx's of 1 MiB.
const maxBatchBytes = 900 << 10

// sender sends one signal until stop is closed, and then once more. It returns
// promptly when ctx ends.
type sender interface {
	run(ctx context.Context, stop <-chan struct{}) error
}

// pusher owns the goroutines that talk to the collector, one per signal.
type pusher struct {
	tracer *tracer

	stop  func() // asks for a last export
	abort func() // cuts it short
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
	stop := make(chan struct{})
	p.stop, p.abort = sync.OnceFunc(func() { close(stop) }), abort
	p.errs = make([]error, len(senders))
	for i, s := range senders {
		p.done.Go(func() { p.errs[i] = s.run(ctx, stop) })
	}
}

func (p *pusher) shutdown(ctx context.Context) error {
	defer p.abort()
	defer context.AfterFunc(ctx, p.abort)()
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
