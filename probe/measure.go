package probe

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptrace"
	"time"

	"github.com/llmcanary/llmcanary/probe/internal/capture"
	"github.com/llmcanary/llmcanary/probe/internal/wire"
)

const (
	// errorGrace is how long the rest of a body is awaited once it is known to be a failure.
	errorGrace = time.Second
	// drainGrace is how long the end of a body is awaited so that its connection can be reused.
	drainGrace = 250 * time.Millisecond
)

// exchange is everything that was observed of one request. It holds no judgement.
type exchange struct {
	progress
	request  *http.Request // nil if it could not be built
	sentBody []byte
	mask     masker

	response *http.Response // nil if no headers came; its body is spent
	body     capture.Body
	facts    wire.Facts
	stream   *wire.Stream

	// end is when the terminal event came, the body ended, or the probe gave up.
	end time.Duration
	// err is what ended the exchange, if it was not the terminal event or a clean end.
	err error
}

func (x *exchange) streamed() bool { return x.response != nil && x.response.StatusCode/100 == 2 }

// measure sends one request and reads the answer.
func (p *Prober) measure(ctx context.Context, messages []Message, traceparent string) *exchange {
	x := &exchange{progress: progress{start: time.Now()}}
	x.stream = p.api.NewStream(&x.facts)
	if x.sentBody, x.err = p.requestBody(messages); x.err == nil {
		x.request, x.mask, x.err = p.newRequest(ctx, http.MethodPost, p.endpoint, x.sentBody, traceparent)
	}
	if x.err != nil {
		x.end = time.Since(x.start)
		return x
	}

	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := capture.NewWatchdog(cancel, p.target.FirstTokenTimeout, p.target.Timeout)
	defer watchdog.Stop()

	if x.err = p.send(ctx, x); x.err == nil {
		defer func() { _ = x.response.Body.Close() }()
		if x.err = p.receive(x, watchdog); x.err == nil && !x.facts.Done {
			x.err = ctx.Err() // a server may answer our hanging up with a clean end
		}
	}
	if x.err != nil {
		x.end = time.Since(x.start)
		if ctx.Err() != nil && !isTooLarge(x.err) {
			x.err = context.Cause(ctx)
		}
		return x
	}
	x.end = x.body.LastRead
	if x.facts.Done && p.target.ReuseConnection {
		watchdog.Settle(drainGrace)
		_, _ = io.CopyN(io.Discard, x.response.Body, wire.MaxEventBytes)
	}
	return x
}

func (p *Prober) send(ctx context.Context, x *exchange) error {
	t := &tracer{progress: progress{start: time.Now()}}
	request := x.request.WithContext(httptrace.WithClientTrace(ctx, t.clientTrace()))
	response, err := p.target.Transport.RoundTrip(request) //nolint:bodyclose // measure closes it
	now := time.Now()
	x.progress = t.snapshot()
	if err != nil {
		return err
	}
	x.response, x.stage = response, stageConnected
	x.phases.Headers = new(now.Sub(x.start).Seconds())
	x.body = capture.NewBody(response.Body, x.start)
	return nil
}

// receive reads the body up to the terminal event or its end.
func (p *Prober) receive(x *exchange, watchdog *capture.Watchdog) error {
	body := p.newClaim(x)
	defer body.Release()
	if !x.streamed() {
		if x.response.StatusCode == http.StatusSwitchingProtocols {
			return nil // what follows is no body, and no context would end it
		}
		watchdog.Settle(errorGrace)
		_, err := io.Copy(io.Discard, body)
		return err
	}
	defer x.stream.Close()
	events := p.api.Events(body)
	for !x.facts.Done {
		event, err := events.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		tokens := len(x.facts.Tokens)
		if err == nil {
			err = x.stream.Take(event, x.body.LastData)
		}
		switch {
		case err != nil:
			x.stream.TakeBrokenLine(x.body.LastLine())
			return err
		case x.facts.Failure != nil:
			watchdog.Settle(errorGrace)
		case len(x.facts.Tokens) > tokens:
			watchdog.ExpectToken(x.start.Add(x.body.LastData + p.target.StallTimeout))
		}
	}
	return nil
}
