package config

import (
	"reflect"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// interpret returns n, a value of type t, as its keys' declarations read it: each
// relative path starts at its own file, and text keeps its shell code. An anchor may
// serve keys of several kinds, so what changes is copied.
func (l *loader) interpret(n *yaml.Node, t reflect.Type) *yaml.Node {
	switch t.Kind() {
	case reflect.Pointer:
		return l.interpret(n, t.Elem())
	case reflect.Slice:
		if n.Kind != yaml.SequenceNode {
			return l.interpret(n, t.Elem())
		}
		fallthrough
	case reflect.Map:
		return mapValues(n, func(_ string, value *yaml.Node) *yaml.Node { return l.interpret(value, t.Elem()) })
	case reflect.Struct:
		fields, inlineMap := l.fieldsOf(t)
		if inlineMap != nil {
			return l.interpret(n, t.FieldByIndex(inlineMap).Type)
		}
		return mapValues(n, func(key string, value *yaml.Node) *yaml.Node {
			if i := slices.IndexFunc(fields, func(f field) bool { return f.key == key }); i >= 0 {
				return l.interpretField(value, fields[i])
			}
			return value
		})
	}
	return n
}

func (l *loader) interpretField(n *yaml.Node, f field) *yaml.Node {
	if f.Tag.Get("is") == "path" || f.key == "files" || strings.HasSuffix(f.key, "_file") {
		return mapScalars(n, l.asPath)
	}
	switch {
	case f.Tag.Get("is") == "text":
		n = mapScalars(n, l.asText)
	case f.key == "extra_body":
		n = l.asBody(n)
	}
	return l.interpret(n, f.Type)
}

// promptKey matches the keys under which the APIs take text for the model, or about its answer.
var promptKey = regexp.MustCompile(`(?i)^(messages|contents|input|prompt|suffix|system|system_?instruction|instructions|` +
	`tools|functions|tool_?config|prediction|query|documents|description|stop|stop_?sequences|grammar|regex|guided_\w+)$`)

// asBody keeps the shell code in the prompts and messages of a request's body.
func (l *loader) asBody(n *yaml.Node) *yaml.Node {
	return mapValues(n, func(key string, value *yaml.Node) *yaml.Node {
		if promptKey.MatchString(key) {
			return mapScalars(value, l.asText)
		}
		return l.asBody(value)
	})
}

func (l *loader) asPath(n *yaml.Node) *yaml.Node {
	if isNull(n) {
		return n
	}
	joined := *n
	joined.Value, joined.Tag = l.path(n.Line, n.Value), "!!str"
	if e, ok := l.expanded[n]; ok {
		l.expanded[&joined] = e
	}
	return &joined
}

// mapValues returns a mapping or a list with change applied to each value. It is n itself if none changed.
func mapValues(n *yaml.Node, change func(key string, value *yaml.Node) *yaml.Node) *yaml.Node {
	result := n
	for i, value := range n.Content {
		key := ""
		if isMap(n) {
			if i%2 == 0 {
				continue
			}
			key = n.Content[i-1].Value
		}
		if changed := change(key, value); changed != value {
			if result == n {
				result = new(*n)
				result.Content = slices.Clone(n.Content)
			}
			result.Content[i] = changed
		}
	}
	return result
}

// mapScalars is mapValues for every single value in a tree.
func mapScalars(n *yaml.Node, change func(*yaml.Node) *yaml.Node) *yaml.Node {
	if n.Kind == yaml.ScalarNode {
		return change(n)
	}
	return mapValues(n, func(_ string, value *yaml.Node) *yaml.Node { return mapScalars(value, change) })
}
