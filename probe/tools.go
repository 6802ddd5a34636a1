package probe

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/valyala/fastjson"
)

const (
	noArguments  = "{}"
	maxToolCalls = 128
)

// declaration describes the tool, with its schema under the key that an API uses.
func (t Tool) declaration(schemaKey string) object {
	declaration := object{"name": t.Name, schemaKey: t.Parameters}
	if t.Description != "" {
		declaration["description"] = t.Description
	}
	return declaration
}

// toolCall is a call as it is pieced together from the stream.
type toolCall struct {
	index    int
	name     string
	streamed []byte
	whole    []byte // the arguments, if none are streamed
}

func (c toolCall) arguments() []byte {
	if len(c.streamed) > 0 {
		return c.streamed
	}
	return c.whole
}

func (c toolCall) String() string { return c.name + "(" + string(c.arguments()) + ")" }

// isFollowedBy reports whether a name under c's index starts another call, as it does
// from servers that number none. Others repeat the name with every piece of one call.
func (c toolCall) isFollowedBy(name, piece []byte) bool {
	if len(name) == 0 || c.name == "" {
		return false
	}
	return c.name != string(name) || bytes.HasSuffix(c.streamed, []byte("}")) && (len(piece) == 0 || piece[0] == '{')
}

// calledSoundly reports whether the tool was called with arguments that parse.
func (f *facts) calledSoundly(name string) bool {
	for i, c := range f.calls {
		// Anthropic and Bedrock open a call with no arguments, which stand if none follow.
		cutOff := i == len(f.calls)-1 && f.finish.kind == finishAtLimit && len(c.streamed) == 0 && string(c.whole) == noArguments
		if c.name == name && !cutOff && json.Valid(c.arguments()) {
			return true
		}
	}
	return false
}

// call finds the latest call with that index.
func (f *facts) call(index int) *toolCall {
	for i, c := range slices.Backward(f.calls) {
		if c.index == index {
			return &f.calls[i]
		}
	}
	return nil
}

// called notes a tool's name, a piece of its arguments, or both.
func (f *facts) called(index int, name, piece []byte) {
	if len(name)+len(piece) == 0 {
		return
	}
	f.current.kinds |= toolToken
	c := f.call(index)
	if c == nil || c.isFollowedBy(name, piece) {
		if len(f.calls) == maxToolCalls {
			return
		}
		f.calls = append(f.calls, toolCall{index: index})
		c = &f.calls[len(f.calls)-1]
	}
	if c.name == "" {
		c.name = string(name)
	}
	c.streamed = append(c.streamed, piece...)
}

// calledWith notes the whole arguments of a call already named. It is no token.
func (f *facts) calledWith(index int, whole []byte) {
	if c := f.call(index); c != nil && len(whole) > 0 {
		c.whole = slices.Clone(whole)
	}
}

// calledWhole notes a call that came in one piece.
func (f *facts) calledWhole(name, whole []byte) {
	index := len(f.calls)
	f.called(index, name, whole)
	f.calledWith(index, []byte(noArguments))
}

// arguments returns a call's arguments as JSON text, whether they came as text or as an object.
func arguments(v *fastjson.Value) []byte {
	if has(v, fastjson.TypeObject) {
		return v.MarshalTo(nil)
	}
	return v.GetStringBytes()
}
