package config

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"iter"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

func isNull(n *yaml.Node) bool { return n == nil || n.Kind == yaml.ScalarNode && n.Tag == "!!null" }

func isMap(n *yaml.Node) bool { return n != nil && n.Kind == yaml.MappingNode }

// entries yields the keys and values of a mapping, and nothing for any other node.
func entries(n *yaml.Node) iter.Seq2[*yaml.Node, *yaml.Node] {
	return func(yield func(key, value *yaml.Node) bool) {
		for i := 0; isMap(n) && i+1 < len(n.Content); i += 2 {
			if !yield(n.Content[i], n.Content[i+1]) {
				return
			}
		}
	}
}

// items takes a single value as a list of one.
func items(n *yaml.Node) []*yaml.Node {
	if n.Kind == yaml.SequenceNode {
		return n.Content
	}
	return []*yaml.Node{n}
}

// child returns the value of a key, or nil if it is absent or null.
func child(n *yaml.Node, name string) *yaml.Node {
	for key, value := range entries(n) {
		if key.Value == name && !isNull(value) {
			return value
		}
	}
	return nil
}

// lineOf returns the line of a dotted key, or of as much of it as is written.
func lineOf(n *yaml.Node, path string) int {
	line := n.Line
	for path != "" {
		var next *yaml.Node
		name, rest, _ := strings.Cut(path, ".")
		if i, err := strconv.Atoi(name); err == nil && n.Kind == yaml.SequenceNode && i < len(n.Content) {
			next, line = n.Content[i], n.Content[i].Line
		}
		for key, value := range entries(n) {
			switch key.Value {
			case path: // a label or header with dots in it
				return key.Line
			case name:
				next, line = value, key.Line
			}
		}
		if next == nil {
			break
		}
		n, path = next, rest
	}
	return line
}

// walk visits n and all that is written in it. It follows no alias.
func walk(n *yaml.Node, visit func(*yaml.Node)) {
	visit(n)
	for _, c := range n.Content {
		walk(c, visit)
	}
}

// filter returns a mapping with the entries whose key keep accepts.
func filter(n *yaml.Node, keep func(key string) bool) *yaml.Node {
	kept := &yaml.Node{Kind: yaml.MappingNode, Line: n.Line}
	for key, value := range entries(n) {
		if keep(key.Value) {
			kept.Content = append(kept.Content, key, value)
		}
	}
	return kept
}

// digest identifies what a tree says, whatever its layout and the order of its keys.
type digest [sha256.Size]byte

func digestOf(n *yaml.Node) digest { return sha256.Sum256(appendCanonical(nil, n)) }

func appendCanonical(data []byte, n *yaml.Node) []byte {
	for _, number := range []int{int(n.Kind), len(n.Tag), len(n.Value), len(n.Content)} {
		data = binary.AppendVarint(data, int64(number))
	}
	data = append(append(data, n.Tag...), n.Value...)
	children := n.Content
	if isMap(n) {
		pairs := slices.Collect(slices.Chunk(children, 2))
		slices.SortFunc(pairs, func(a, b []*yaml.Node) int { return cmp.Compare(a[0].Value, b[0].Value) })
		children = slices.Concat(pairs...)
	}
	for _, c := range children {
		data = appendCanonical(data, c)
	}
	return data
}
