package config

import (
	"slices"
	"strings"

	"github.com/knadh/koanf/maps"
	"github.com/knadh/koanf/providers/confmap"
	"github.com/knadh/koanf/v2"
	"go.yaml.in/yaml/v3"
)

// Neither is valid UTF-8, so no key in a file holds them.
const (
	delimiter = "\xff"
	selfKey   = "\xfe"
)

// merger lays mappings over each other with koanf: maps merge, and all else is
// replaced. koanf copies what it is given, so its leaves are indexes into a table
// of nodes, which keep their places and their spelling.
type merger struct {
	table []entry
}

type entry struct{ key, value *yaml.Node }

// merge lays each mapping over those before it. replaces, if not nil, lists the
// keys that a layer removes from below.
func merge(layers []*yaml.Node, replaces func(layer *yaml.Node) []string) *yaml.Node {
	layers = slices.DeleteFunc(slices.Clone(layers), func(n *yaml.Node) bool { return !isMap(n) })
	switch len(layers) {
	case 0:
		return &yaml.Node{Kind: yaml.MappingNode}
	case 1:
		return layers[0]
	}
	var m merger
	k := koanf.New(delimiter)
	for _, layer := range layers {
		if replaces != nil {
			for _, key := range replaces(layer) {
				k.Delete(key)
			}
		}
		_ = k.Load(confmap.Provider(m.add(layer), ""), nil) // a map in memory always loads
	}
	return m.table[m.rebuild(k.Raw())].value
}

// withDefaults is merge for a target and its defaults. It runs for every target,
// so it does without a Koanf, whose copies and index of keys cost more than all else in a load.
func withDefaults(defaults, target *yaml.Node) *yaml.Node {
	var m merger
	merged := m.add(defaults)
	for _, key := range replacedBy(target) {
		delete(merged, key)
	}
	maps.Merge(m.add(target), merged)
	return m.table[m.rebuild(merged)].value
}

func (m *merger) add(mapping *yaml.Node) map[string]any {
	return m.index(entry{&yaml.Node{}, mapping}).(map[string]any)
}

// index adds e to the table, and returns what stands for it in koanf. A mapping
// keeps its own index under selfKey.
func (m *merger) index(e entry) any {
	m.table = append(m.table, e)
	if !isMap(e.value) {
		return len(m.table) - 1
	}
	indexes := map[string]any{selfKey: len(m.table) - 1}
	for key, value := range entries(e.value) {
		name := key.Value
		if e.key.Value == "headers" {
			if name = strings.ToLower(name); indexes[name] != nil {
				name = selfKey + key.Value // one header twice in a layer: both stay, to be reported
			}
		}
		indexes[name] = m.index(entry{key, value})
	}
	return indexes
}

// rebuild is the reverse of index. It returns where in the table the merged entry is.
func (m *merger) rebuild(merged any) int {
	indexes, isMapping := merged.(map[string]any)
	if !isMapping {
		return merged.(int)
	}
	var children []int
	for name, value := range indexes {
		if name != selfKey {
			children = append(children, m.rebuild(value))
		}
	}
	slices.Sort(children)
	self := indexes[selfKey].(int)
	mapping := &yaml.Node{Kind: yaml.MappingNode, Tag: "!!map", Line: m.table[self].value.Line}
	for _, i := range children {
		mapping.Content = append(mapping.Content, m.table[i].key, m.table[i].value)
	}
	m.table[self].value = mapping
	return self
}
