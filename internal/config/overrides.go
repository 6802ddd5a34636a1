package config

import (
	"errors"
	"io"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

const variablePrefix = "LLMCANARY_"

// plainKey is what can be repeated in an error without fear that it is a secret.
var plainKey = regexp.MustCompile(`^[a-z_.]+$`)

// overrides returns the layers that lie over the files: the environment, then each --set.
func (l *loader) overrides(environ, set []string) []*yaml.Node {
	var variables []*yaml.Node
	for _, pair := range slices.Sorted(slices.Values(environ)) {
		// Compose and Helm pass an empty variable where the user set none.
		if name, value, _ := strings.Cut(pair, "="); value != "" {
			variables = append(variables, l.fromVariable(name, value))
		}
	}
	// Variables have no order, so they are one layer, in which keys that exclude each other are a mistake.
	layers := []*yaml.Node{merge(variables, nil)}
	for _, pair := range set {
		if layer := l.fromSet(pair); layer != nil {
			layers = append(layers, layer)
		}
	}
	return layers
}

// fromVariable returns nil unless the first part of the name is a top-level key:
// Kubernetes injects LLMCANARY_PORT, and users keep their keys under this prefix.
func (l *loader) fromVariable(name, value string) *yaml.Node {
	rest, ours := strings.CutPrefix(name, variablePrefix)
	path := strings.Split(strings.ToLower(rest), "__")
	if kind, _ := l.keyType(reflect.TypeFor[fileSpec](), path[0]); !ours || kind == nil {
		return nil
	}
	if !l.takesValue(path) && l.isReferenced(name) {
		return nil // the user's own, as in endpoint: ${LLMCANARY_OTLP}
	}
	if last := len(path) - 1; last > 0 && path[last-1] == "headers" {
		path[last] = strings.ReplaceAll(path[last], "_", "-") // a shell allows no dash in a name
	}
	layer := l.override(name, path, value)
	if layer != nil {
		mapScalars(layer, func(n *yaml.Node) *yaml.Node {
			l.expanded[n] = expansion{written: "$" + name, names: []string{name}, values: []string{n.Value}}
			return n
		})
	}
	return layer
}

// takesValue reports whether path is a key that can be overridden, and not a map of further keys.
func (l *loader) takesValue(path []string) bool {
	kind := reflect.TypeFor[fileSpec]()
	for _, key := range path {
		kind, _ = l.keyType(kind, key)
	}
	return kind != nil && kind.Kind() != reflect.Struct && kind.Kind() != reflect.Map && !isFileOnly(path[0])
}

func isFileOnly(topLevelKey string) bool { return topLevelKey == "targets" || topLevelKey == "modules" }

func (l *loader) fromSet(pair string) *yaml.Node {
	key, value, ok := strings.Cut(pair, "=")
	// In "key: c2VjcmV0==", what precedes the = holds the secret.
	if key = strings.TrimSpace(key); ok && key != "" && !strings.ContainsAny(key, ": ") {
		return l.override("--set "+key, strings.Split(key, "."), value)
	}
	name := "--set"
	if plainKey.MatchString(key) {
		name += " " + key
	}
	l.report(l.addSource(source{name: name}, 0), "", "write it as key=value, as in --set defaults.interval=10s")
	return nil
}

// override returns a config of one key, or nil after reporting why there is none.
func (l *loader) override(name string, path []string, text string) *yaml.Node {
	line := l.addSource(source{name: name}, 0)
	switch {
	case isFileOnly(path[0]):
		l.report(line, "", "%s are set in files only; a key under defaults applies to each that does not set it", path[0])
		return nil
	case slices.Contains(path, ""):
		l.report(line, "", "a part of the key is empty")
		return nil
	}
	kind := reflect.TypeFor[fileSpec]()
	for i := 0; i < len(path); i++ {
		if kind == reflect.TypeFor[map[string]string]() { // the name of a label may hold dots
			path = append(path[:i], strings.Join(path[i:], "."))
		}
		kind, _ = l.keyType(kind, path[i])
	}
	n := l.overrideValue(text, kind, line)
	if n == nil {
		return nil
	}
	for _, key := range slices.Backward(path) {
		n = &yaml.Node{Kind: yaml.MappingNode, Line: line, Content: []*yaml.Node{{Kind: yaml.ScalarNode, Value: key, Line: line}, n}}
	}
	return n
}

// overrideValue reads text as it is, unless it is null, or a list or map for a key that takes one.
func (l *loader) overrideValue(text string, kind reflect.Type, line int) *yaml.Node {
	isCollection := strings.HasPrefix(text, "[") || strings.HasPrefix(text, "{")
	if text != "null" && (!isCollection || kind != nil && kind.Kind() == reflect.String) {
		return &yaml.Node{Kind: yaml.ScalarNode, Value: text, Line: line}
	}
	var document yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(text))
	// One Decode alone would drop what follows the bracket in "[INST] Hello".
	if decoder.Decode(&document) != nil || !errors.Is(decoder.Decode(&yaml.Node{}), io.EOF) {
		l.report(line, "", `is not a list such as ["a", "b"] or a map such as {"a": "b"}`)
		return nil
	}
	walk(&document, func(n *yaml.Node) { n.Line = line })
	return l.resolve(document.Content[0], 0)
}

// keyType returns the type and the tags of a key within a value of type t. The type is nil if it is not known.
func (l *loader) keyType(t reflect.Type, key string) (kind reflect.Type, tag reflect.StructTag) {
	switch {
	case t == nil:
	case t.Kind() == reflect.Map, t.Kind() == reflect.Slice:
		kind = t.Elem()
	case t.Kind() == reflect.Struct:
		fields, inlineMap := l.fieldsOf(t)
		if inlineMap != nil {
			return l.keyType(t.FieldByIndex(inlineMap).Type, key)
		}
		if i := slices.IndexFunc(fields, func(f field) bool { return f.key == key }); i >= 0 {
			kind, tag = fields[i].Type, fields[i].Tag
		}
	}
	if kind == reflect.TypeFor[*yaml.Node]() {
		return reflect.TypeFor[targetSpec](), tag
	}
	if kind != nil && kind.Kind() == reflect.Pointer {
		return kind.Elem(), tag
	}
	return kind, tag
}
