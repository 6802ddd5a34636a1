package wire

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/valyala/fastjson"

	"github.com/llmcanary/llmcanary/sse"
)

// ServerError is a failure in the server's own words.
type ServerError struct {
	Message string
	Code    string
	Kind    string // its type or status, where it has one beside the code
	Param   string // the request key that it blames
}

// CodeOrKind is the most exact name that the error has.
func (e ServerError) CodeOrKind() string { return cmp.Or(e.Code, e.Kind) }

// ErrorIn reports whether v is, or carries, an error.
func ErrorIn(v *fastjson.Value) (ServerError, bool) {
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
	return ServerError{}, false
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
func describeError(v *fastjson.Value) ServerError {
	if list := v.GetArray(); len(list) == 1 {
		v = list[0]
	}
	for _, wrapper := range []string{"detail", "error"} {
		if Has(v, fastjson.TypeObject, wrapper) && !isEmpty(v.Get(wrapper)) {
			v = v.Get(wrapper)
		}
	}
	e := ServerError{
		Message: cmp.Or(Text(v), words(v.Get("message")), Text(v, "Message"), Text(v, "error"), words(v.Get("detail"))),
		Code:    words(v.Get("code")),
		Kind:    cmp.Or(Text(v, "error_type"), Text(v, "type"), Text(v, "status")), // TGI, OpenAI, Google
		Param:   Text(v, "param"),
	}
	if e.Kind == "error" {
		e.Kind = ""
	}
	if e.Message == "" {
		e.Message = v.String()
	}
	return e
}

// words returns a string as it is, and any other value that says something as JSON.
func words(v *fastjson.Value) string {
	if v == nil || isEmpty(v) {
		return ""
	}
	return cmp.Or(Text(v), v.String())
}

// ParseServerError reads bytes that are known to be about an error, JSON or not.
func ParseServerError(data []byte) ServerError {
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
	return ServerError{Message: Gist(string(data))}
}

// Gist returns the title of a page, or else the text on one line.
func Gist(body string) string {
	if _, rest, ok := strings.Cut(body, "<title>"); ok {
		if title, _, ok := strings.Cut(rest, "</title>"); ok {
			body = title
		}
	}
	return strings.Join(strings.Fields(body), " ")
}
