package probe

import (
	"bytes"
	"io"

	"github.com/valyala/fastjson"

	"github.com/llmcanary/llmcanary/sse"
)

const (
	maxEventBytes = 1 << 20
	maxBodyBytes  = 16 << 20

	eventStreamType = "text/event-stream"
	errorEvent      = "error"
	lineEvent       = "line"
)

// eventReader splits a body into events, whatever its framing.
type eventReader interface {
	Next() (sse.Event, error)
}

func sseEvents(body io.Reader) eventReader {
	return sse.NewReader(body, sse.MaxEventSize(maxEventBytes), sse.AllowUnterminated(), sse.AllowDataless(), sse.ReportStrays())
}

// ndjsonReader makes an event of each line. It reads through the SSE reader, for
// which JSON lines are strays, so that an SSE stream is still known for what it is.
type ndjsonReader struct {
	lines eventReader
	// spread is set once a line opens a JSON document that takes several.
	spread bool
}

func ndjsonEvents(body io.Reader) eventReader { return &ndjsonReader{lines: sseEvents(body)} }

func (r *ndjsonReader) Next() (sse.Event, error) {
	event, err := r.lines.Next()
	if event.Type == sse.Stray {
		line := string(bytes.TrimSpace(event.Data[:min(len(event.Data), 8)]))
		if r.spread = r.spread || line == "{" || line == "[" || line == "[{"; !r.spread && !bytes.HasPrefix(event.Data, []byte("error:")) {
			event.Type = lineEvent
		}
	}
	return event, err
}

// typeOf names an event by its "type" field, else by its SSE name.
func typeOf(event string, v *fastjson.Value) []byte {
	if kind := v.GetStringBytes("type"); len(kind) > 0 {
		return kind
	}
	return []byte(event)
}
