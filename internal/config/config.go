// Package config turns a YAML file into validated targets. It works on the YAML
// node tree throughout, since only that knows each value's line and spelling.
package config

import (
	"fmt"
	"io"
	"os"
	"path/filepath"

	"go.yaml.in/yaml/v3"

	"github.com/llmcanary/llmcanary/exporter"
)

const maxFileBytes = 4 << 20

// Config is a config file without mistakes.
type Config struct {
	// Targets holds plain targets and templates, in the file's order.
	Targets []Target
	// Modules are the templates that /probe may use, by name.
	Modules          map[string]Target
	OTLP             exporter.OTLP
	NativeHistograms bool
}

// Load reads a config file. The error lists every mistake, one a line.
func Load(path string) (*Config, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the config: %w", err)
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, maxFileBytes+1))
	if err != nil {
		return nil, fmt.Errorf("cannot read the config: %w", err)
	}
	return Parse(path, data)
}

// Parse is [Load] for a file already read. Relative paths in it start from path's folder.
func Parse(path string, data []byte) (*Config, error) {
	l := newLoader(path, filepath.Dir(path))
	l.lookupEnv = os.LookupEnv
	if len(data) > maxFileBytes {
		l.report(0, "", "the file is over 4 MiB; move shared keys to defaults, or the targets to file_sd")
		return nil, l.err()
	}
	return l.load(l.parse(data))
}

// FromFlags makes a config of one target from config keys and their values.
// Nothing in them is expanded.
func FromFlags(values map[string]any) (*Config, error) {
	l := newLoader("", ".")
	var root yaml.Node
	if err := root.Encode(map[string]any{"targets": []any{values}}); err != nil {
		return nil, err
	}
	return l.load(l.resolve(&root, 0))
}
