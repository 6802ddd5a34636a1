package probe_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/llmcanary/llmcanary/probe"
)

// The messages are model-labelled imitations of what vendors and gateways send.
func TestAnErrorsWordsNameItsOutcome(t *testing.T) {
	const inStream = probe.StreamError
	for _, c := range []struct {
		status          int
		fields          string
		want, inside200 probe.Outcome
	}{
		{403, `"message":"Your team has used all available credits."`, probe.QuotaExceeded, probe.QuotaExceeded},
		{429, `"message":"Your prepayment credits are depleted."`, probe.QuotaExceeded, probe.QuotaExceeded},
		{429, `"code":"1113","message":"余额不足或无可用资源包"`, probe.QuotaExceeded, probe.QuotaExceeded},
		{400, `"code":"Arrearage","message":"Access denied."`, probe.QuotaExceeded, probe.QuotaExceeded},
		{400, `"message":"Budget has been exceeded! Current cost: 11"`, probe.QuotaExceeded, probe.QuotaExceeded},
		{403, `"status":"PERMISSION_DENIED","message":"No.","details":[{"reason":"BILLING_DISABLED"}]`, probe.QuotaExceeded, probe.QuotaExceeded},
		{500, `"message":"insufficient balance (1008)"`, probe.QuotaExceeded, probe.QuotaExceeded},
		{403, `"message":"Key limit exceeded (total limit)."`, probe.QuotaExceeded, probe.QuotaExceeded},
		{429, `"message":"You have exceeded your monthly included credits."`, probe.QuotaExceeded, probe.QuotaExceeded},
		{429, `"message":"Your subscription has expired."`, probe.QuotaExceeded, probe.QuotaExceeded},
		{400, `"message":"Your free trial has ended."`, probe.QuotaExceeded, probe.QuotaExceeded},
		{400, `"message":"This request requires more credits."`, probe.QuotaExceeded, probe.QuotaExceeded},
		{403, `"message":"Denied: INVALID_PAYMENT_INSTRUMENT."`, probe.QuotaExceeded, probe.QuotaExceeded},
		{403, `"message":"Your account has an overdue balance."`, probe.QuotaExceeded, probe.QuotaExceeded},
		{403, `"message":"账户余额已用尽"`, probe.QuotaExceeded, probe.QuotaExceeded},
		{429, `"code":"429","message":"OpenAIException - You exceeded your current quota, please check your plan and billing details. ` +
			`For more information on this error, read the docs: https://llm.test/errors."`, probe.QuotaExceeded, probe.QuotaExceeded},
		{400, `"message":"Please top up your wallet to continue."`, probe.QuotaExceeded, probe.QuotaExceeded},
		{400, `"message":"The API key you provided has been deactivated."`, probe.AuthFailed, probe.AuthFailed},
		{400, `"message":"API key is required."`, probe.AuthFailed, probe.AuthFailed},
		{400, `"message":"The Authorization header is missing."`, probe.AuthFailed, probe.AuthFailed},
		{400, `"code":"1301","message":"输入可能包含敏感内容"`, probe.ContentFiltered, probe.ContentFiltered},
		{424, `"message":"Prompt blocked by the gateway's settings."`, probe.ContentFiltered, probe.ContentFiltered},
		{429, `"message":"Capacity temporarily exceeded."`, probe.Overloaded, inStream},
		{429, `"message":"The request queue is full."`, probe.Overloaded, inStream},
		{400, `"code":"budget_exceeded","message":"Team redis may spend 10."`, probe.QuotaExceeded, probe.QuotaExceeded},
		{400, `"code":"InvalidApiKey","message":"No."`, probe.AuthFailed, probe.AuthFailed},
		{400, `"message":"The API key that you sent has been revoked."`, probe.AuthFailed, probe.AuthFailed},
		{400, `"code":"data_inspection_failed","message":"No."`, probe.ContentFiltered, probe.ContentFiltered},
		{400, `"code":"invalid_prompt","message":"Your prompt was flagged."`, probe.ContentFiltered, probe.ContentFiltered},
		{451, `"type":"content_policy_violation","message":"No."`, probe.ContentFiltered, probe.ContentFiltered},
		{429, `"message":"The engine is currently overloaded."`, probe.Overloaded, inStream},
		{429, `"message":"Service tier capacity exceeded for this model."`, probe.Overloaded, inStream},
		{500, `"type":"overloaded_error","message":"Later."`, probe.Overloaded, inStream},

		// These only look like the ones above.
		{429, `"status":"RESOURCE_EXHAUSTED","message":"You exceeded your current quota, please check your plan and billing details."`, probe.RateLimited, inStream},
		{429, `"message":"Rate limit reached. Upgrade at https://llm.test/billing/limits or add 10 credits."`, probe.RateLimited, inStream},
		{429, `"message":"Upstream: {'message': 'Check your plan and billing details.', 'status': 'RESOURCE_EXHAUSTED'}"`, probe.RateLimited, inStream},
		{429, `"message":"Check your plan and billing details. For more information on this error, head to: https://llm.test."`, probe.RateLimited, inStream},
		{429, `"message":"Slow down, or top up your account for higher limits."`, probe.RateLimited, inStream},
		{429, `"message":"Too many requests for this API key."`, probe.RateLimited, inStream},
		{400, `"message":"The thinking budget exceeded max_tokens."`, probe.BadRequest, inStream},
		{400, `"message":"Context capacity exceeded."`, probe.BadRequest, inStream},
		{400, `"message":"Invalid token id 9 in logit_bias."`, probe.BadRequest, inStream},
		{400, `"message":"Unknown parameter: content_filter."`, probe.BadRequest, inStream},
		{422, `"message":"[{'msg': 'Field required', 'input': 'Explain: insufficient funds'}]"`, probe.BadRequest, inStream},
		{403, `"message":"An organization policy was violated."`, probe.AuthFailed, inStream},
		{404, `"message":"The model omni-moderation does not exist."`, probe.NotFound, inStream},
		{500, `"message":"Cannot reach the billing database."`, probe.ServerError, inStream},
		{500, `"message":"open model.gguf: permission denied"`, probe.ServerError, inStream},
		{500, `"message":"The content filter is unavailable."`, probe.ServerError, inStream},
		{502, `"message":"No upstream in the load balance pool; retry budget exhausted."`, probe.ServerError, inStream},
		{429, `"message":"Accounts with no credits get 1 request per minute."`, probe.RateLimited, inStream},
		{500, `"message":"Failed to check the credit balance: connection refused"`, probe.ServerError, inStream},
		{503, `"message":"The billing service is unavailable, so the spending limit is unknown."`, probe.Overloaded, inStream},
		{500, `"message":"Internal billing error"`, probe.ServerError, inStream},
		{500, `"message":"worker heartbeat overdue"`, probe.ServerError, inStream},
		{500, `"message":"CUDA out of memory: workspace budget exceeded"`, probe.ServerError, inStream},
		{504, `"message":"Deadline budget exceeded"`, probe.ServerError, inStream},
		{500, `"message":"Insufficient GPU quota to add a replica."`, probe.ServerError, inStream},
		{503, `"message":"no flow control credits"`, probe.Overloaded, inStream},
		{500, `"message":"Authentication Error, All connection attempts failed"`, probe.ServerError, inStream},
		{500, `"message":"Redis: authentication failed"`, probe.ServerError, inStream},
		{400, `"message":"Could not reach the content safety endpoint."`, probe.BadRequest, inStream},
		{500, `"message":"The provider's budget is exhausted."`, probe.ServerError, probe.QuotaExceeded},
		{502, `"message":"The upstream said: insufficient balance."`, probe.ServerError, probe.QuotaExceeded},
		{502, `"message":"The upstream said: invalid API key."`, probe.ServerError, probe.AuthFailed},
	} {
		body := `{"error":{` + c.fields + `}}`
		refusal := canned{status: c.status, header: http.Header{}, parts: [][]byte{[]byte(body)}}
		for _, api := range probe.APIs() {
			assert.Equal(t, c.want, probeOnce(t, probe.Target{API: api, Transport: refusal}).Outcome, "%s: %d %s", api, c.status, body)
			assert.Equal(t, c.inside200, probeOnce(t, probe.Target{API: api, Transport: answer("data: " + body + "\n\n")}).Outcome, "%s: 200 %s", api, body)
		}
	}
}

func TestAnErrorWithoutTheUsualKeyIsStillOne(t *testing.T) {
	for body, want := range map[string]probe.Outcome{
		`{"choices":null,"base_resp":{"status_code":1002,"status_msg":"the reason"}}`: probe.StreamError,
		`{"error_code":17,"error_msg":"the reason"}`:                                  probe.StreamError,
		`{"success":false,"errors":[{"code":3040,"message":"the reason"}]}`:           probe.StreamError,
		`{"code":401,"msg":"the reason"}`:                                             probe.AuthFailed,
		`{"code":0,"msg":"the reason"}`:                                               probe.InvalidResponse,
	} {
		r := probeOnce(t, probe.Target{Transport: answer(body)})
		assert.Equal(t, want, r.Outcome, body)
		assert.Contains(t, r.Error, "the reason")
	}
}
