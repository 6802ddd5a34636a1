package probe

import (
	"errors"

	"github.com/valyala/fastjson"
)

const (
	// maxJSONValues bounds the parser's tree, which takes about 80 bytes a value.
	maxJSONValues = 1 << 16
	// maxReusedParse is the largest event whose tree is kept for the next to reuse.
	maxReusedParse = 4 << 10
)

var errTooManyValues = errors.New("an event holds more than 65,536 JSON values")

func parseJSON(parser *fastjson.Parser, data []byte) (*fastjson.Value, error) {
	if len(data) > 2*maxJSONValues && countValues(data) > maxJSONValues {
		return nil, errTooManyValues
	}
	return parser.ParseBytes(data)
}

// countValues counts the commas and opening brackets that are outside strings.
func countValues(data []byte) (n int) {
	quoted := false
	for i := 0; i < len(data); i++ {
		switch c := data[i]; {
		case c == '"':
			quoted = !quoted
		case quoted && c == '\\':
			i++
		case !quoted && (c == ',' || c == '[' || c == '{'):
			n++
		}
	}
	return n
}

// idleParsers is shared by all probes. A parser of a probe's own would have left
// the CPU's cache by its next token, and parsing would mostly wait for memory.
var idleParsers = make(chan *fastjson.Parser, 8)

func borrowParser() *fastjson.Parser {
	select {
	case parser := <-idleParsers:
		return parser
	default:
		return &fastjson.Parser{}
	}
}

// returnParser takes back a parser whose tree, of an event of that size, is no longer in use.
func returnParser(parser *fastjson.Parser, size int) {
	if size <= maxReusedParse {
		select {
		case idleParsers <- parser:
		default:
		}
	}
}
