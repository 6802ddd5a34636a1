package probe

import (
	"cmp"
	"errors"
	"fmt"
	"mime"
	"net"
	"strings"

	"github.com/llmcanary/llmcanary/sse"
)

// verdict is an outcome with its explanation, which is not yet masked.
type verdict struct {
	outcome Outcome
	message string
	code    string
}

func failure(outcome Outcome, format string, args ...any) verdict {
	return verdict{outcome: outcome, message: fmt.Sprintf(format, args...)}
}

// judge is the outcome table: the first row that applies wins. It reads only the
// target and what was observed. last says that no turn follows this one.
func (p *Prober) judge(x *exchange, last bool) verdict {
	t, f, s := &p.target, &x.facts, &x.stream
	hasTokens := len(f.tokens) > 0
	outOfBudget := f.finish.kind == finishAtLimit && !f.answered()
	switch {
	case x.response == nil:
		return p.judgeConnection(x)
	case !x.streamed():
		return p.judgeStatus(x)
	case f.failure != nil:
		return verdict{StreamError, "error inside the stream: " + cmp.Or(x.quote(f.failure.message), "no message"), f.failure.codeOrKind()}

	case errors.Is(x.err, errNoFirstToken):
		return failure(FirstTokenTimeout, "no token within %v (first_token_timeout)%s", t.FirstTokenTimeout, x.otherAPIHint())
	case errors.Is(x.err, errStalled):
		return failure(Stalled, "silent for %v (stall_timeout) after %s", t.StallTimeout, x.reached())
	case errors.Is(x.err, errTimeout) && 2*x.silence() > t.Timeout: // a short timeout comes before stall_timeout can
		return failure(Stalled, "silent for %v after %s, until the %v of timeout ran out", x.silence(), x.reached(), t.Timeout)
	case errors.Is(x.err, errTimeout):
		return failure(Timeout, "not finished within %v (timeout), after %s and then %v of silence", t.Timeout, x.reached(), x.silence())
	case errors.Is(x.err, sse.ErrTooLarge):
		return failure(ResponseTooLarge, "an event is over 1 MiB")
	case isTooLarge(x.err):
		return failure(ResponseTooLarge, "%v", x.err)
	case errors.Is(x.err, errCorruptFrame):
		return failure(InvalidResponse, "%v", x.err)
	case x.err != nil:
		return failure(TruncatedStream, "the stream broke off after %s: %v", x.reached(), x.err)

	case p.cameWhole(x):
		return failure(NotStreamed, "the answer came whole instead of as a stream; check that nothing in between, nor extra_body, turns streaming off")
	case !hasTokens && (s.otherAPI != "" || s.recognised == 0 && s.alien+s.malformed > 0):
		return failure(InvalidResponse, "the body is not a stream of the %s API%s", p.api.name, x.describeBody())
	case s.malformed > s.wellFormed:
		return failure(InvalidResponse, "%d of %d events are not JSON objects", s.malformed, s.malformed+s.wellFormed)

	case f.finish.kind == finishFiltered:
		return failure(ContentFiltered, "stopped by a content filter (%s); try another prompt", f.finish.cause)
	case f.finish.kind == finishBroken:
		return failure(StreamError, "the server gave up on the answer (finish reason %s)", f.finish.cause)

	case outOfBudget && f.hidReasoning():
		return failure(TokenLimit, "hidden reasoning used all %d tokens before any answer; raise max_tokens", t.MaxTokens)
	case outOfBudget && f.showedReasoning() && (!last || t.SLO.TTFO > 0 || t.Expect.needsAnswer()):
		return failure(TokenLimit, "reasoning used all %d tokens, which left no answer to judge; raise max_tokens", t.MaxTokens)
	case !hasTokens:
		return failure(NoTokens, "the stream ended without a token%s", x.claims())
	case f.finish.kind == finishMissing && !f.done:
		return failure(TruncatedStream, "the stream ended after %s with no finish reason", x.reached())
	case f.finish.kind == finishMissing && !t.AllowMissingFinishReason:
		return failure(TruncatedStream, "%s came after %s with no finish reason; if this server never sends one, set allow_missing_finish_reason",
			p.api.terminal, x.reached())
	case !f.answered() && !f.showedReasoning():
		return failure(NoOutput, "the answer is only whitespace")
	case !f.answered() && !outOfBudget:
		return failure(NoOutput, "the model reasoned and then stopped without an answer")
	}
	if misses := p.expect.misses(x, last); len(misses) > 0 {
		return failure(AssertionFailed, "%s", strings.Join(misses, "; "))
	}
	return verdict{outcome: Success}
}

// judgeConnection names the stage in which a request that got no headers ended.
func (p *Prober) judgeConnection(x *exchange) verdict {
	cause := x.err.Error()
	if errors.Is(x.err, errNoFirstToken) {
		cause = fmt.Sprintf("timed out after %v (first_token_timeout)", p.target.FirstTokenTimeout)
	}
	_, isDNS := errors.AsType[*net.DNSError](x.err)
	// Under TLS 1.3, a refused client certificate shows only after the handshake.
	opErr, _ := errors.AsType[*net.OpError](x.err)
	isAlert := opErr != nil && opErr.Op == "remote error"
	switch {
	case x.stage == stageCredentials:
		return failure(CredentialsFailed, "nothing was sent: %s", cause)
	case x.stage == stageDNS || isDNS:
		return failure(DNSFailed, "cannot resolve %s: %s", p.endpoint.Hostname(), cause)
	case x.stage == stageConnect:
		return failure(ConnectFailed, "cannot connect to %s: %s", p.endpoint.Host, cause)
	case x.stage == stageTLS || isAlert:
		return failure(TLSFailed, "TLS with %s failed: %s%s", p.endpoint.Host, cause, tlsHint(x.err))
	case strings.Contains(cause, "response headers exceeded"), strings.Contains(cause, "response header list larger"): // net/http has no error values for these
		return failure(ResponseTooLarge, "the response headers are too large")
	}
	return failure(NoResponse, "connected, but no response came: %s", cause)
}

// warnings lists the oddities of a success.
func (p *Prober) warnings(x *exchange) []Warning {
	f := &x.facts
	var found []Warning
	for _, row := range []struct {
		warning Warning
		applies bool
	}{
		{MissingDone, p.api.terminal != "" && !f.done},
		{MalformedEvent, x.stream.malformed > 0},
		{UnknownFinishReason, f.finish.kind == finishUnknown},
		{WrongContentType, x.mediaType() != p.api.contentType},
		{Buffered, f.buffered()},
		{ReasoningOnly, !f.answered()},
		{DegenerateOutput, isDegenerate(f.output()) || !f.answered() && (isDegenerate(f.reasoning) || isDegenerate(f.content))},
	} {
		if row.applies {
			found = append(found, row.warning)
		}
	}
	return found
}

// cameWhole reports whether the body is one finished answer. In NDJSON that is a
// valid stream of one line, so only the Content-Type tells them apart.
func (p *Prober) cameWhole(x *exchange) bool {
	s := &x.stream
	if s.unframed {
		return len(x.facts.tokens) == 0
	}
	return s.wholeFirst && s.wellFormed == 1 && s.firstEvent == lineEvent && x.mediaType() != p.api.contentType
}

func isTooLarge(err error) bool {
	return errors.Is(err, sse.ErrTooLarge) || errors.Is(err, errBodyTooLarge) ||
		errors.Is(err, errTooManyValues) || errors.Is(err, errReserveSpent)
}

func (x *exchange) mediaType() string {
	mediaType, _, _ := mime.ParseMediaType(x.response.Header.Get("Content-Type"))
	return mediaType
}
