package web

import (
	"encoding/json"
	"fmt"
	"html"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/llmcanary/llmcanary/probe"
)

const tokenlessBody = "data: {\"choices\":[{\"delta\":{\"role\":\"assistant\"}}]}\n\ndata: [DONE]\n\n"

func traceID(n int) string { return fmt.Sprintf("%032x", n) }

// success returns the nth probe of a test: later as n grows, with a trace id of its own.
func success(n int) probe.Result {
	r := probe.Result{
		Target: "chat", Model: "llama", API: "openai-chat", TraceID: traceID(n), Turn: 1,
		StartedAt: time.Date(2026, 1, 1, 0, 0, n, 0, time.UTC), Outcome: probe.Success, HTTPStatus: 200,
		Duration: 0.75, TTFT: new(0.1), TTFO: new(0.1), E2EL: new(0.75), TPOT: new(0.01),
		OutputTokens: new(64), Output: strings.Repeat("1, ", 20), ITL: make([]float64, 63),
		Phases: probe.Phases{DNS: new(0.001), TCP: new(0.003), Connect: new(0.01), Headers: new(0.02), Tokens: make([]float64, 64)},
		Request: probe.Request{
			Method: http.MethodPost, URL: "https://llm.example.com/v1/chat/completions", Body: `{"model":"llama"}`,
			Headers: http.Header{"Authorization": {"Bearer " + probe.Masked}, "Content-Type": {"application/json"}},
		},
		ResponseHeaders: http.Header{"Content-Type": {"text/event-stream"}},
	}
	for i := range r.Phases.Tokens {
		r.Phases.Tokens[i] = 0.1 + 0.01*float64(i)
	}
	return r
}

func miss(n int) probe.Result {
	r := success(n)
	r.SLOs = probe.SLO{TTFT: 50 * time.Millisecond, E2EL: time.Second}.Judge(r)
	return r
}

func failure(n int) probe.Result {
	r := success(n)
	r.Outcome, r.Error = probe.NoTokens, "the stream ended without a token"
	r.TTFT, r.TTFO, r.E2EL, r.TPOT, r.ITL, r.Phases.Tokens, r.Output = nil, nil, nil, nil, nil, nil, ""
	r.Body, r.BodyBytes = tokenlessBody, len(tokenlessBody)
	r.Recording = &probe.Recording{Reads: []probe.Read{{At: 0.5, Data: []byte(tokenlessBody)}}, End: "finish"}
	return r
}

// play records a probe or a skip for each letter: success, miss, failure, paused, budget, late.
func play(l *Log, first int, script string) {
	for i, letter := range script {
		if result := map[rune]func(int) probe.Result{'s': success, 'm': miss, 'f': failure}[letter]; result != nil {
			r := result(first + i)
			r.Target, r.Address = l.target.Name, l.target.Address
			l.Record(r)
		} else {
			l.Skip(map[rune]string{'p': "paused", 'b': "budget", 'l': "late"}[letter])
		}
	}
}

func addFleet(h *History, n int) []*Log {
	logs := make([]*Log, n)
	for i := range logs {
		logs[i] = h.Add(Target{Name: fmt.Sprintf("t%04d", i), Objective: 0.99})
	}
	return logs
}

func newSite(t testing.TB, o Options) http.Handler {
	t.Helper()
	if o.History == nil {
		o.History = NewHistory()
	}
	if o.Metrics == nil {
		o.Metrics = answer("the metrics")
	}
	handler, err := New(o)
	require.NoError(t, err)
	return handler
}

func answer(text string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, text) }
}

func send(h http.Handler, method, target string) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	h.ServeHTTP(w, httptest.NewRequest(method, target, nil))
	return w
}

// get returns the body of a response that has to be a 200.
func get(t testing.TB, h http.Handler, target string) string {
	t.Helper()
	w := send(h, http.MethodGet, target)
	require.Equal(t, http.StatusOK, w.Code, "GET %s", target)
	return w.Body.String()
}

func getJSON[T any](t *testing.T, h http.Handler, target string) (v T) {
	t.Helper()
	require.NoError(t, json.Unmarshal([]byte(get(t, h, target)), &v))
	return v
}

// visibleText returns what a reader sees of a page, with runs of space made one.
func visibleText(page string) string {
	_, body, _ := strings.Cut(page, "<body>")
	return strings.Join(strings.Fields(html.UnescapeString(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(body, " "))), " ")
}

func hrefs(page string) (links []string) {
	for _, m := range regexp.MustCompile(`(?:href|src)="([^"]*)"`).FindAllStringSubmatch(page, -1) {
		links = append(links, html.UnescapeString(m[1]))
	}
	return links
}
