package exporter

import (
	"context"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

// Spans are sent every spanDelay, backing off to maxSpanDelay while that fails.
const (
	spanDelay    = time.Second
	maxSpanDelay = 5 * time.Second
)

// spanSender empties the queue into the collector.
type spanSender struct {
	client sdktrace.SpanExporter
	queue  *spanQueue
	health *health
}

func (s *spanSender) run(ctx context.Context, stop <-chan struct{}) error {
	defer func() { _ = s.client.Shutdown(ctx) }() // it only closes the connection
	for delay := spanDelay; ; {
		select {
		case <-time.After(delay):
			if s.drain(ctx) == nil {
				delay = spanDelay
			} else {
				delay = min(2*delay, maxSpanDelay)
			}
		case <-stop:
			err := s.drain(ctx)
			if lost := s.queue.close(); err != nil {
				return fmt.Errorf("%d spans were not delivered: %w", lost, err)
			}
			return nil
		}
	}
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
		masked := s.health.report(err)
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

// The OTLP clients give these two in their error's text only.
var (
	partialSuccess = regexp.MustCompile(`(?s)OTLP partial success: .*\((\d+) [a-z ]+ rejected\)`)
	httpRefusal    = regexp.MustCompile(`failed to send (\w+ )?to \S+: (400|413|422) `)
)

// rejection reports whether err is the collector's last word on a request of n
// items, and how many it turned down. Sending those again would block the rest for
// ever. Anything else, a refused key included, may be mended while they wait.
func rejection(err error, n int) (rejected int, final bool) {
	if err == nil {
		return 0, false
	}
	if m := partialSuccess.FindStringSubmatch(err.Error()); m != nil {
		rejected, _ = strconv.Atoi(m[1])
		return min(rejected, n), true
	}
	code := status.Code(err)
	tooLarge := code == codes.ResourceExhausted && strings.Contains(err.Error(), "larger than max")
	if tooLarge || code == codes.InvalidArgument || httpRefusal.MatchString(err.Error()) {
		return n, true
	}
	return 0, false
}
