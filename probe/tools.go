package probe

import (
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
	// Servers that send no index start the next call with its name.
	if c == nil || len(name) > 0 && c.name != "" && c.name != string(name) {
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
