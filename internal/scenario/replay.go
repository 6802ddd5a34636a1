package scenario

import (
	"bytes"
	"fmt"
	"math"
	"net/http"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/llmcanary/llmcanary/probe"
)

// FromResult returns the scenario that replays a failed probe. A success has
// none, and nor has a failure that never reached a server.
func FromResult(r probe.Result) (Scenario, bool) {
	recording := r.Recording
	if recording == nil || r.HTTPStatus != 0 && !playable(r.HTTPStatus) {
		return Scenario{}, false
	}
	s := Scenario{End: recording.End}
	var clock stopwatch
	if r.HTTPStatus != 0 {
		s.Status = new(r.HTTPStatus)
	}
	if r.Phases.Headers != nil {
		s.WaitMS = clock.lap(*r.Phases.Headers)
	}
	var body []byte
	for _, read := range recording.Reads {
		step := Step{WaitMS: clock.lap(read.At), SendBase64: read.Data}
		if utf8.Valid(read.Data) {
			step.Send, step.SendBase64 = string(read.Data), nil
		}
		s.Steps = append(s.Steps, step)
		body = append(body, read.Data...)
	}

	s.Note = fmt.Sprintf("Recorded by llmcanary at %s: api %s, model %s, outcome %s, trace %s.",
		r.StartedAt.UTC().Format(time.RFC3339), r.API, r.Model, r.Outcome, r.TraceID)
	s.Note += maskNote(r, body)
	sent, omitted := len(body), recording.Omitted
	if omitted > 0 {
		s.Note += fmt.Sprintf(" The body was cut to fit after byte %d: %d more bytes arrived", sent, omitted)
		if r.Outcome == probe.ResponseTooLarge {
			s.Note += ". Their size was the failure, so as many x's stand in for them."
			s.Steps = append(s.Steps, Step{Send: "x", Repeat: omitted})
			sent, omitted = sent+omitted, 0
		} else {
			s.Note += ", so the replay's outcome may differ."
		}
	}
	if wait := clock.lap(r.Duration); wait > 0 && s.End != Hang {
		s.Steps = append(s.Steps, Step{WaitMS: wait})
	}

	s.Headers = replayHeaders(r.ResponseHeaders)
	if declared, ok := s.Headers["Content-Length"]; ok {
		// A body that was complete stays so, and one that fell short does by as much.
		length, err := strconv.Atoi(declared)
		if length -= omitted; err != nil || length < sent || s.End == Finish {
			length = sent
		}
		s.Headers["Content-Length"] = strconv.Itoa(length)
	}
	return s, true
}

func maskNote(r probe.Result, body []byte) string {
	switch at := bytes.Index(body, []byte("********")); {
	case at >= 0:
		return fmt.Sprintf(" Secrets are masked with asterisks; the first run of them is at byte %d.", at)
	case strings.Contains(r.Body, probe.Masked):
		return " Secrets are masked with asterisks."
	}
	return ""
}

func replayHeaders(received http.Header) map[string]string {
	headers := map[string]string{}
	for name, values := range received {
		switch name {
		case "Connection", "Keep-Alive", "Trailer", "Transfer-Encoding": // the player's own business
		case "Set-Cookie": // a session does not belong in a bug report
		default:
			headers[name] = strings.Join(values, ", ")
		}
	}
	return headers
}

// stopwatch turns moments into waits. It rounds the moments, to the microsecond,
// so that the errors do not add up.
type stopwatch struct{ microseconds float64 }

func (w *stopwatch) lap(seconds float64) (ms float64) {
	last := w.microseconds
	w.microseconds = max(last, math.Round(seconds*1e6))
	return (w.microseconds - last) / 1e3
}
