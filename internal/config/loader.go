package config

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// loader holds the state of reading one file.
type loader struct {
	mistakes
	dir       string
	lookupEnv func(string) (string, bool) // nil: nothing is expanded

	weight   int                // of all that is resolved so far
	weights  map[*yaml.Node]int // of the nodes already resolved
	expanded map[*yaml.Node]expansion
	fields   map[reflect.Type][]field
	accesses map[digest]*access
	own      *yaml.Node // the target being built, without its defaults
}

func newLoader(file, dir string) *loader {
	return &loader{
		mistakes: mistakes{file: file, found: map[mistake]string{}},
		dir:      dir,
		weights:  map[*yaml.Node]int{},
		expanded: map[*yaml.Node]expansion{},
		fields:   map[reflect.Type][]field{},
		accesses: map[digest]*access{},
	}
}

// load builds the config from a resolved tree, which is nil if there is none.
func (l *loader) load(root *yaml.Node) (*Config, error) {
	if root == nil || !l.want(root, yaml.MappingNode, "the config") {
		return nil, l.err()
	}
	var file fileSpec
	// A top-level key that starts with x- is a place for anchors.
	l.decodeStruct(filter(root, func(key string) bool { return !strings.HasPrefix(key, "x-") }), reflect.ValueOf(&file).Elem(), "")
	cfg := &Config{OTLP: l.otlp(root, file.OTLP), NativeHistograms: file.Histograms == "native"}
	defaults := l.defaults(file.Defaults)
	switch count := len(file.Targets) + len(file.Modules); {
	case count == 0:
		l.report(lineOf(root, "targets"), "targets", "there is nothing to probe: add a target, or a module for /probe")
	case l.weigh(cmp.Or(file.Defaults, defaults))*count > maxExpanded:
		l.report(defaults.Line, "defaults", "written out for every target, they come to over 64 MiB")
		return nil, l.err()
	}

	lines := map[string]int{}
	for i, n := range file.Targets {
		if l.count > maxCounted {
			break
		}
		l.subject = describe(n, defaults, i)
		t, ok := l.target(n, defaults, "")
		if first, taken := lines[t.Name]; taken && t.Name != "" {
			l.report(lineOf(n, "name"), "name", "%q is taken by the target on line %d; give each a name of its own", t.Name, first)
		} else if ok {
			lines[t.Name], cfg.Targets = n.Line, append(cfg.Targets, t)
		}
	}
	cfg.Modules = map[string]Target{}
	for _, name := range slices.Sorted(maps.Keys(file.Modules)) {
		if l.count > maxCounted {
			break
		}
		l.subject = fmt.Sprintf("module %q", name)
		cfg.Modules[name], _ = l.target(file.Modules[name], defaults, cmp.Or(name, "unnamed"))
	}
	if err := l.err(); err != nil {
		return nil, err
	}
	return cfg, nil
}

// defaults checks the defaults by themselves, so that their mistakes are not put on a target.
func (l *loader) defaults(n *yaml.Node) *yaml.Node {
	l.subject = "defaults"
	defer func() { l.subject = "" }()
	if isNull(n) || !l.want(n, yaml.MappingNode, "") {
		return &yaml.Node{Kind: yaml.MappingNode}
	}
	n = l.interpret(n, reflect.TypeFor[targetSpec]())
	l.decodeTarget(n)
	return n
}

// describe names the nth target for an error.
func describe(n, defaults *yaml.Node, i int) string {
	if name := cmp.Or(child(n, "name"), child(n, "model"), child(defaults, "model")); name != nil && name.Value != "" {
		return fmt.Sprintf("target %q", name.Value)
	}
	return fmt.Sprintf("target %d", i+1)
}

// checkURL does not repeat the URL, which may hold a secret.
func (l *loader) checkURL(n *yaml.Node, key, raw string) {
	if u, err := url.Parse(raw); err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" {
		l.report(lineOf(n, key), key, "must be a URL with a scheme and a host, as in http://host:port")
	}
}
