package otlp

import (
	"context"
	"fmt"
	"time"

	sdktrace "go.opentelemetry.io/otel/sdk/trace"
)

// Spans are sent every spanDelay, backing off to maxSpanDelay while that fails.
const (
	spanDelay    = time.Second
	maxSpanDelay = 5 * time.Second
)

// spanSender empties the queue into the collector.
type spanSender struct {
	client   sdktrace.SpanExporter
	queue    *spanQueue
	reporter *reporter
}

func (s *spanSender) run(ctx context.Context, stop <-chan struct{}) {
	for delay := spanDelay; ; {
		select {
		case <-time.After(delay):
			if s.drain(ctx) == nil {
				delay = spanDelay
			} else {
				delay = min(2*delay, maxSpanDelay)
			}
		case <-stop:
			return
		}
	}
}

func (s *spanSender) finish(ctx context.Context) error {
	defer func() { _ = s.client.Shutdown(ctx) }() // it only closes the connection
	err := s.drain(ctx)
	if lost := s.queue.close(); err != nil {
		return fmt.Errorf("%d spans were not delivered: %w", lost, err)
	}
	return nil
}

// drain sends what is queued. A batch that could succeed later goes back.
func (s *spanSender) drain(ctx context.Context) error {
	for more := true; more; {
		var batch []queuedSpan
		if batch, more = s.queue.take(); len(batch) == 0 {
			break
		}
		spans := make([]sdktrace.ReadOnlySpan, len(batch))
		for i, q := range batch {
			spans[i] = q.span
		}
		err := s.client.ExportSpans(ctx, spans)
		masked := s.reporter.report(err)
		if rejected, final := rejection(err, len(batch)); final {
			// A partial rejection does not say which spans, so count the worst case.
			s.queue.countDropped(batch[:rejected]...)
		} else if err != nil {
			s.queue.putBack(batch)
			return masked
		}
	}
	return nil
}
