package probe

import (
	"bytes"
	"errors"
	"time"

	"github.com/valyala/fastjson"

	"github.com/llmcanary/llmcanary/sse"
)

// stream feeds events to an API's decoder, and keeps count of those it cannot use.
type stream struct {
	api   *api
	facts *facts
	loose looseText

	wellFormed int    // JSON objects, keep-alives left out
	recognised int    // of those, the API's own
	malformed  int    // events that are not JSON objects
	alien      int    // what is neither the API's nor a keep-alive
	otherAPI   string // the API that the alien events belong to
	wholeFirst bool   // the first JSON was a finished answer
	unframed   bool   // and it was no event of this API
	firstEvent string // or else it was an event of this type
}

// take notes one event, which arrived at the given time.
func (s *stream) take(event sse.Event, at time.Duration) error {
	data := bytes.TrimSpace(event.Data)
	switch {
	case event.Type == errorEvent:
		s.facts.failed(parseServerError(data))
	case len(data) == 0:
	case event.Type == sse.Stray:
		s.takeStray(event.Data)
	case string(data) == openAIDone && s.api.terminal == openAIDone:
		s.facts.ended()
	default:
		parser := borrowParser()
		defer returnParser(parser, len(data))
		v, err := parseJSON(parser, data)
		if errors.Is(err, errTooManyValues) {
			return err
		}
		s.takeJSON(event.Type, v, at)
	}
	return nil
}

// takeJSON takes an event's data, which is nil if it did not parse.
func (s *stream) takeJSON(event string, v *fastjson.Value, at time.Duration) {
	e, failed := errorIn(v)
	if failed {
		s.facts.failed(e)
	}
	if isKeepAlive(event) || isKeepAlive(string(v.GetStringBytes("type"))) {
		return
	}
	if !has(v, fastjson.TypeObject) {
		if !failed {
			s.malformed++
		}
		return
	}
	s.wellFormed++
	s.facts.begin(at)
	recognised := s.api.decode(s.facts, event, v)
	s.facts.commit()
	if s.wellFormed == 1 && s.api.whole(v) {
		s.wholeFirst, s.unframed, s.firstEvent = true, !recognised, event
	}
	if recognised {
		s.recognised++
	} else if !isEmpty(v) {
		s.takeAlien(event, v)
	}
}

func isKeepAlive(event string) bool {
	return event == "ping" || event == "keepalive" || event == "keep-alive" || event == "heartbeat"
}

func (s *stream) takeAlien(event string, v *fastjson.Value) {
	const worthNaming = 8
	if s.alien++; s.alien <= worthNaming && s.otherAPI == "" {
		if name := apiOf(event, v); name != s.api.name {
			s.otherAPI = name
		}
	}
}

// takeStray takes a line that belongs to no event.
func (s *stream) takeStray(line []byte) {
	if value, ok := bytes.CutPrefix(line, []byte("error:")); ok { // older llama.cpp
		if v, err := parseJSON(&fastjson.Parser{}, value); len(bytes.TrimSpace(value)) > 0 && (err != nil || !isEmpty(v)) {
			s.facts.failed(parseServerError(value))
		}
		return
	}
	s.alien++
	// A bare error has no newline of its own, so the terminal event may share its line.
	s.takeDocument(s.loose.add(bytes.TrimSuffix(line, []byte("data: "+openAIDone))))
}

// takeBrokenLine takes the unterminated line on which a body broke off. It is no
// event, but it may complete a bare error.
func (s *stream) takeBrokenLine(line []byte) { s.takeDocument(s.loose.add(line)) }

// close takes what is left when the body has ended.
func (s *stream) close() { s.takeDocument(s.loose.flush()) }

// takeDocument takes JSON that came outside any event, if v is not nil.
func (s *stream) takeDocument(v *fastjson.Value) {
	if v == nil {
		return
	}
	if e, failed := errorIn(v); failed {
		s.facts.failed(e)
	} else if s.api.whole(v) {
		s.wholeFirst, s.unframed = true, true
	} else {
		s.takeAlien("", v)
	}
}
