package probe

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/valyala/fastjson"

	"github.com/llmcanary/llmcanary/sse"
)

// serverError is a failure in the server's own words.
type serverError struct {
	message string
	code    string
	kind    string // its type or status, where it has one beside the code
	param   string // the request key that it blames
}

func (e serverError) codeOrKind() string { return cmp.Or(e.code, e.kind) }

// errorIn reports whether v is, or carries, an error.
func errorIn(v *fastjson.Value) (serverError, bool) {
	if list := v.GetArray(); len(list) == 1 { // Google
		v = list[0]
	}
	if e := v.Get("error"); e != nil && !isEmpty(e) {
		return describeError(v), true
	}
	if string(v.GetStringBytes("object")) == "error" || string(v.GetStringBytes("type")) == "error" {
		return describeError(v), true
	}
	if detail := v.Get("detail"); detail != nil && !isEmpty(detail) && !v.Exists("choices") { // FastAPI
		return describeError(v), true
	}
	return serverError{}, false
}

// isEmpty reports whether v says nothing, as in the "error" that some servers put in every chunk.
func isEmpty(v *fastjson.Value) bool {
	switch v.Type() {
	case fastjson.TypeObject:
		empty := true
		v.GetObject().Visit(func(_ []byte, field *fastjson.Value) { empty = empty && isEmpty(field) })
		return empty
	case fastjson.TypeArray:
		return len(v.GetArray()) == 0
	case fastjson.TypeString:
		return len(v.GetStringBytes()) == 0
	case fastjson.TypeNumber:
		return v.GetFloat64() == 0
	}
	return v.Type() != fastjson.TypeTrue
}

// describeError reads a value that is known to be about an error.
func describeError(v *fastjson.Value) serverError {
	if list := v.GetArray(); len(list) == 1 {
		v = list[0]
	}
	for _, wrapper := range []string{"detail", "error"} {
		if has(v, fastjson.TypeObject, wrapper) && !isEmpty(v.Get(wrapper)) {
			v = v.Get(wrapper)
		}
	}
	e := serverError{
		message: cmp.Or(text(v), words(v.Get("message")), text(v, "Message"), text(v, "error"), words(v.Get("detail"))),
		code:    words(v.Get("code")),
		kind:    cmp.Or(text(v, "error_type"), text(v, "type"), text(v, "status")), // TGI, OpenAI, Google
		param:   text(v, "param"),
	}
	if e.kind == "error" {
		e.kind = ""
	}
	if e.message == "" {
		e.message = v.String()
	}
	return e
}

// words returns a string as it is, and any other value that says something as JSON.
func words(v *fastjson.Value) string {
	if v == nil || isEmpty(v) {
		return ""
	}
	return cmp.Or(text(v), v.String())
}

// parseServerError reads bytes that are known to be about an error, JSON or not.
func parseServerError(data []byte) serverError {
	data = bytes.TrimSpace(bytes.TrimPrefix(data, []byte("\ufeff")))
	if v, err := parseJSON(&fastjson.Parser{}, data); err == nil {
		return describeError(v)
	}
	// Some gateways send their error as a stream, whatever the status.
	if event, err := sse.NewReader(bytes.NewReader(data), sse.AllowUnterminated()).Next(); err == nil {
		if v, err := parseJSON(&fastjson.Parser{}, event.Data); err == nil {
			return describeError(v)
		}
	}
	return serverError{message: gist(string(data))}
}

// gist returns the title of a page, or else the text on one line.
func gist(body string) string {
	if _, rest, ok := strings.Cut(body, "<title>"); ok {
		if title, _, ok := strings.Cut(rest, "</title>"); ok {
			body = title
		}
	}
	return strings.Join(strings.Fields(body), " ")
}
