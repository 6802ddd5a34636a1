package probe

import (
	"cmp"
	"errors"
	"io"
	"net/http"
	"strings"
)

const (
	maxLabel       = 256
	maxMessage     = 2 << 10
	maxOutput      = 4 << 10
	maxRequestBody = 64 << 10
	maxTokenTimes  = 4096
)

// report fills in r. Everything that came from the server is masked and bounded here.
func (p *Prober) report(r *Result, x *exchange, v verdict) {
	f, mask := &x.facts, x.mask
	r.StartedAt, r.Duration = x.start, x.end.Seconds()
	r.Outcome, r.Error, r.ErrorCode = v.outcome, mask.short(v.message, maxMessage), mask.short(v.code, maxLabel)
	r.FinishReason, r.ResponseModel = mask.short(f.finish.reason, maxLabel), mask.short(f.model, maxLabel)
	r.Output = strings.Clone(firstBytes(mask.Text(string(f.output())), maxOutput))

	r.TTFT, r.TTFO, r.Phases = f.ttft(p.target.AllowEmptyContent), f.ttfo(), x.phases
	r.Phases.Tokens = each(f.tokens[:min(len(f.tokens), maxTokenTimes)], func(e tokenEvent) float64 { return e.at.Seconds() })
	p.reportTokens(r, f)
	p.reportHTTP(r, x)
	if r.Failed() {
		r.Body, r.BodyTruncated = x.body.excerpt(mask, p.api.readable)
		r.BodyBytes = x.body.total
		if x.stage == stageConnected && r.Outcome != TLSFailed {
			r.Recording = x.body.recording(mask, x.ending())
		}
	} else {
		r.Warnings, r.E2EL = p.warnings(x), new(x.end.Seconds())
		if !f.buffered() {
			r.TPOT, r.ITL = f.tpot(), f.itl()
		}
	}
	r.SLOs = p.target.SLO.Judge(*r)
}

func (p *Prober) reportTokens(r *Result, f *facts) {
	input := f.usage.input
	output, source := f.outputTokens()
	if input > 0 {
		r.InputTokens, r.CachedInputTokens = &input, f.usage.cached.pointer()
	}
	if output > 0 {
		r.OutputTokens, r.TokenSource = &output, source
	}
	if source == sourceUsage {
		r.ReasoningTokens = f.usage.reasoning.pointer()
	}
	if price := p.target.Price; price != nil && input+output > 0 {
		r.Cost = new(price.Of(input, output))
	}
}

func (p *Prober) reportHTTP(r *Result, x *exchange) {
	r.Request = Request{Method: http.MethodPost, URL: p.URL(), Body: x.mask.short(string(x.sentBody), maxRequestBody)}
	if x.request != nil {
		r.Request.Headers = x.mask.RequestHeaders(x.request.Header)
	}
	if x.response == nil {
		return
	}
	h := x.response.Header
	r.HTTPStatus, r.ResponseHeaders = x.response.StatusCode, x.mask.responseHeaders(h)
	r.RequestID = x.mask.short(cmp.Or(h.Get("X-Request-Id"), h.Get("Request-Id"), h.Get("X-Amzn-Requestid"), h.Get("Apim-Request-Id")), maxLabel)
	r.CertExpiry = earliestExpiry(x.response.TLS)
}

// ending says how the response ended, in the words of a [Recording].
func (x *exchange) ending() string {
	switch {
	case x.err == nil, errors.Is(x.err, errCorruptFrame):
		return "finish"
	case errors.Is(x.err, io.EOF), errors.Is(x.err, io.ErrUnexpectedEOF):
		return "close"
	case isTooLarge(x.err), errors.Is(x.err, errNoFirstToken), errors.Is(x.err, errStalled),
		errors.Is(x.err, errTimeout), errors.Is(x.err, errSettled):
		return "hang"
	}
	return "reset"
}
