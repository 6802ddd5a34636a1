package probe

import (
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/valyala/fastjson"
)

const defaultAPI = "openai-chat"

// api is one wire protocol. It builds the request and turns events into facts;
// it never judges.
type api struct {
	name string

	// endpoint completes a base URL, and leaves a full endpoint as it is.
	endpoint func(base url.URL, model string) *url.URL
	// headers sets the API's own headers and the key, which may be empty.
	headers func(h http.Header, endpoint *url.URL, key string)
	// body returns the request, as a tree in which extra_body can be merged.
	body func(t *Target, endpoint *url.URL, messages []Message) object

	contentType string
	events      func(body io.Reader) eventReader
	// decode notes an event's facts, and reports whether the event is this API's.
	decode func(f *facts, event string, v *fastjson.Value) bool
	// whole reports whether v is a finished answer that was not streamed.
	whole func(v *fastjson.Value) bool
	// terminal names the event that ends a stream; it is empty if there is none.
	terminal string

	// The rest is optional.
	promptOnly bool // no messages and no tools
	check      func(t *Target, base *url.URL, m *mistakes)
	readable   func(body []byte) []byte // turns a binary body into text
	catalog    *catalog
}

// object is a JSON object.
type object = map[string]any

func apis() []*api {
	return []*api{openAIChat(), openAICompletions(), openAIResponses(), anthropic(), gemini(), ollama(), bedrock()}
}

// APIs lists the names of the supported APIs.
func APIs() []string {
	var names []string
	for _, a := range apis() {
		names = append(names, a.name)
	}
	return names
}

func apiNamed(name string) *api {
	for _, a := range apis() {
		if a.name == name {
			return a
		}
	}
	return nil
}

// apiOf names the API that an event belongs to, if any.
func apiOf(event string, v *fastjson.Value) string {
	for _, a := range apis() {
		if a.decode(&facts{}, event, v) {
			return a.name
		}
	}
	return ""
}

func (a *api) checkSupport(t *Target, m *mistakes) {
	if !a.promptOnly {
		return
	}
	for _, key := range []struct {
		name string
		set  bool
	}{
		{"system", t.System != ""}, {"messages", len(t.Messages) > 0}, {"turns", len(t.Turns) > 0},
		{"tools", len(t.Tools) > 0}, {"expect.tool_call", t.Expect.ToolCall != ""},
	} {
		if key.set {
			m.add(key.name, "needs a chat API; %s takes only a prompt", a.name)
		}
	}
}

func bearer(h http.Header, _ *url.URL, key string) {
	if key != "" {
		h.Set("Authorization", "Bearer "+key)
	}
}

// basePath is the escaped path of u without a trailing slash.
func basePath(u *url.URL) string { return strings.TrimRight(u.EscapedPath(), "/") }

// withPath returns u with another path, which is already escaped.
func withPath(u url.URL, escaped string) *url.URL {
	u.RawPath = escaped
	u.Path, _ = url.PathUnescape(escaped) // every part came from EscapedPath or PathEscape
	return &u
}

// text returns the string at a path, or nothing.
func text(v *fastjson.Value, path ...string) string { return string(v.GetStringBytes(path...)) }

// has reports whether a path holds a value of that type.
func has(v *fastjson.Value, kind fastjson.Type, path ...string) bool {
	found := v.Get(path...)
	return found != nil && found.Type() == kind
}

// count returns the token count at a path, or 0. Some servers write counts as floats.
func count(v *fastjson.Value, path ...string) int {
	const implausible = 1 << 28
	if n := v.GetFloat64(path...); n > 0 && n < implausible {
		return int(n)
	}
	return 0
}

// optionalCount tells a count of 0 from none.
func optionalCount(v *fastjson.Value, path ...string) optional {
	return optional{n: count(v, path...), known: has(v, fastjson.TypeNumber, path...)}
}
