package config

import "go.yaml.in/yaml/v3"

const (
	maxDepth = 64
	// maxExpanded bounds the sum of the trees in bytes, with their aliases and defaults written out.
	maxExpanded = 64 << 20
	nodeWeight  = 64
)

// resolve replaces the aliases, merge keys and variables in n. It returns nil
// after reporting a tree that is too large to go on with.
func (l *loader) resolve(n *yaml.Node, depth int) *yaml.Node {
	line := n.Line
	if n.Kind == yaml.AliasNode {
		n = n.Alias
	}
	if weight, done := l.weights[n]; done {
		if !l.grow(weight, line) {
			return nil
		}
		return n
	}
	if depth > maxDepth {
		l.report(line, "", "nested over %d levels deep, or an anchor holds an alias of itself", maxDepth)
		return nil
	}
	before := l.weight
	if !l.grow(nodeWeight+expandedLength(n.Value), line) {
		return nil
	}
	if n.Kind == yaml.ScalarNode && l.sourceAt(n.Line).isFile {
		l.expand(n, variable)
	}
	for i, child := range n.Content {
		if isKey := n.Kind == yaml.MappingNode && i%2 == 0; isKey && child.Kind == yaml.ScalarNode {
			l.weight += len(child.Value)
			continue
		}
		if n.Content[i] = l.resolve(child, depth+1); n.Content[i] == nil {
			return nil
		}
	}
	if n.Kind == yaml.MappingNode {
		l.flatten(n)
	}
	// Only what can be met again, or must not be expanded twice, is remembered.
	if n.Anchor != "" || n.Kind != yaml.ScalarNode {
		l.weights[n] = l.weight - before
	}
	return n
}

// grow counts a part of the tree before it is built, and reports one too many.
func (l *loader) grow(weight, line int) (fits bool) {
	if l.weight += weight; l.weight > maxExpanded {
		l.report(line, "", "its variables and its aliases expand to over 64 MiB")
	}
	return l.weight <= maxExpanded
}

// weigh measures a resolved tree as resolve does.
func weigh(n *yaml.Node) int {
	weight := nodeWeight + len(n.Value)
	for i, c := range n.Content {
		if isKey := isMap(n) && i%2 == 0; isKey {
			weight += len(c.Value)
		} else {
			weight += weigh(c)
		}
	}
	return weight
}

// flatten applies a mapping's merge keys, and reports a key that is written twice.
func (l *loader) flatten(n *yaml.Node) {
	var own, merged []*yaml.Node
	lines := map[string]int{}
	for key, value := range entries(n) {
		first, repeated := lines[key.Value]
		switch {
		case key.Kind != yaml.ScalarNode:
			l.report(key.Line, "", "a key must be plain text; put a value that starts with { or [ in quotes")
		case key.Tag == "!!merge":
			merged = append(merged, items(value)...)
		case repeated:
			l.report(key.Line, key.Value, "is already set on line %d", first-l.sourceAt(first).start)
		default:
			lines[key.Value], own = key.Line, append(own, key, value)
		}
	}
	for _, source := range merged {
		if source.Kind != yaml.MappingNode {
			l.report(source.Line, "<<", "needs a map or a list of maps")
		}
		for key, value := range entries(source) {
			if _, set := lines[key.Value]; !set {
				lines[key.Value], own = key.Line, append(own, key, value)
			}
		}
	}
	n.Content = own
}
