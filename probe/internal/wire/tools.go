package wire

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/valyala/fastjson"
)

const (
	// NoArguments stands for the arguments of a call that has none.
	NoArguments  = "{}"
	maxToolCalls = 128
)

// ToolCall is a call as it is pieced together from the stream.
type ToolCall struct {
	index    int
	name     string
	streamed []byte
	whole    []byte // the arguments, if none are streamed
}

func (c ToolCall) arguments() []byte {
	if len(c.streamed) > 0 {
		return c.streamed
	}
	return c.whole
}

func (c ToolCall) String() string { return c.name + "(" + string(c.arguments()) + ")" }

// isFollowedBy reports whether a name under c's index starts another call, as it does
// from servers that number none. Others repeat the name with every piece of one call.
func (c ToolCall) isFollowedBy(name, piece []byte) bool {
	if len(name) == 0 || c.name == "" {
		return false
	}
	return c.name != string(name) || bytes.HasSuffix(c.streamed, []byte("}")) && (len(piece) == 0 || piece[0] == '{')
}

// HasValidCall reports whether the tool was called with arguments that parse.
func (f *Facts) HasValidCall(name string) bool {
	for i, c := range f.Calls {
		// Anthropic and Bedrock open a call with no arguments, which stand if none follow.
		cutOff := i == len(f.Calls)-1 && f.Finish.Kind == FinishAtLimit && len(c.streamed) == 0 && string(c.whole) == NoArguments
		if c.name == name && !cutOff && json.Valid(c.arguments()) {
			return true
		}
	}
	return false
}

// EndsWithWholeCall reports whether the last token closed the arguments of a tool call,
// which shows that the answer was not cut.
func (f *Facts) EndsWithWholeCall() bool {
	if len(f.Calls) == 0 || f.Tokens[len(f.Tokens)-1].kinds&toolToken == 0 {
		return false
	}
	return !slices.ContainsFunc(f.Calls, func(c ToolCall) bool {
		return c.name == "" || !bytes.HasPrefix(trimLeft(c.streamed), []byte("{")) || !json.Valid(c.streamed)
	})
}

// call finds the latest call with that index.
func (f *Facts) call(index int) *ToolCall {
	for i, c := range slices.Backward(f.Calls) {
		if c.index == index {
			return &f.Calls[i]
		}
	}
	return nil
}

// AddToolCall notes a tool's name, a piece of its arguments, or both.
func (f *Facts) AddToolCall(index int, name, piece []byte) {
	if len(name)+len(piece) == 0 {
		return
	}
	f.current.kinds |= toolToken
	c := f.call(index)
	if c == nil || c.isFollowedBy(name, piece) {
		if len(f.Calls) == maxToolCalls {
			return
		}
		f.Calls = append(f.Calls, ToolCall{index: index})
		c = &f.Calls[len(f.Calls)-1]
	}
	if c.name == "" {
		c.name = string(name)
	}
	c.streamed = append(c.streamed, piece...)
}

// SetToolArguments notes the whole arguments of a call already named. It is no token.
func (f *Facts) SetToolArguments(index int, whole []byte) {
	if c := f.call(index); c != nil && len(whole) > 0 {
		c.whole = slices.Clone(whole)
	}
}

// AddWholeToolCall notes a call that came in one piece.
func (f *Facts) AddWholeToolCall(name, whole []byte) {
	index := len(f.Calls)
	f.AddToolCall(index, name, whole)
	f.SetToolArguments(index, []byte(NoArguments))
}

// Arguments returns a call's arguments as JSON text, whether they came as text or as an object.
func Arguments(v *fastjson.Value) []byte {
	if Has(v, fastjson.TypeObject) {
		return v.MarshalTo(nil)
	}
	return v.GetStringBytes()
}
