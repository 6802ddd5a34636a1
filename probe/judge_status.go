package probe

import (
	"bytes"
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/llmcanary/llmcanary/probe/internal/wire"
)

// judgeStatus judges a response whose status is not 2xx.
func (p *Prober) judgeStatus(x *exchange) verdict {
	status, header, body := x.response.StatusCode, x.response.Header, x.body.Head
	e := wire.ParseServerError(body)
	awsCode, _, _ := strings.Cut(header.Get("X-Amzn-Errortype"), ":")
	v := verdict{outcome: statusOutcome(status, e, body), code: cmp.Or(awsCode, e.CodeOrKind())}
	v.message = strings.TrimSpace(fmt.Sprintf("HTTP %d %s", status, http.StatusText(status)))
	if e.Message != "" {
		v.message += ": " + x.quote(e.Message)
	}
	if location := header.Get("Location"); status/100 == 3 && location != "" {
		v.message += "; it redirects to " + x.quote(location) + ", and a probe follows no redirect: check url"
	} else if hint := p.statusHint(v.outcome, status, e, x); hint != "" {
		v.message += "; " + hint
	}
	return v
}

func statusOutcome(status int, e wire.ServerError, body []byte) Outcome {
	switch {
	case status/100 == 4 && isBilling(e), status == http.StatusPaymentRequired:
		return QuotaExceeded
	case status == http.StatusUnauthorized, status == http.StatusForbidden,
		status == http.StatusBadRequest && bytes.Contains(body, []byte("API_KEY_INVALID")): // Google
		return AuthFailed
	case status == http.StatusBadRequest && bytes.Contains(body, []byte("content_filter")): // Azure
		return ContentFiltered
	case status == http.StatusTooManyRequests:
		return RateLimited
	case status == http.StatusServiceUnavailable, status == 529: // Anthropic
		return Overloaded
	case status == http.StatusNotFound:
		return NotFound
	case status >= 500, status == http.StatusRequestTimeout, status == http.StatusFailedDependency:
		return ServerError
	case status >= 400:
		return BadRequest
	}
	return InvalidResponse
}

func isBilling(e wire.ServerError) bool {
	for _, code := range []string{e.Code, e.Kind, e.Message} {
		if strings.HasSuffix(code, "_spend_limit_exceeded") || slices.Contains([]string{
			"insufficient_quota", "credit_balance_exhausted", "organization_usage_limit_exceeded", // OpenAI
			"budget_exceeded", // LiteLLM
			"billing_error",   // Anthropic
		}, code) {
			return true
		}
	}
	// Anthropic sends a 400 with no code.
	message := strings.ToLower(e.Message)
	return strings.Contains(message, "credit balance") || strings.Contains(message, "api usage limits")
}
