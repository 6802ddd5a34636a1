package discovery

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"

	"go.yaml.in/yaml/v3"
)

const (
	maxListBytes = 8 << 20
	// An item of three bytes, such as "{},", takes some thirty times that once decoded.
	maxListItems = 1 << 19

	maxYAMLKeys     = 1000 // in one map
	maxYAMLKeyBytes = 1024
)

// group is an entry of Prometheus' file_sd and http_sd formats.
type group struct {
	Targets []string          `json:"targets"          yaml:"targets"`
	Labels  map[string]string `json:"labels,omitempty" yaml:"labels"`
}

// parseGroups reads JSON, or YAML of up to maxYAMLBytes. It drops what has no effect.
func parseGroups(r io.Reader, maxYAMLBytes int) ([]group, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxListBytes+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxListBytes {
		return nil, errors.New("the list is over 8 MiB")
	}
	if bytes.Count(data, []byte(",")) > maxListItems {
		return nil, fmt.Errorf("the list has over %d items, going by its commas", maxListItems)
	}
	listed, err := decodeGroups(bytes.TrimPrefix(data, []byte("\ufeff")), maxYAMLBytes)
	switch {
	case errors.Is(err, io.EOF): // as a file is for a moment while it is rewritten
		return nil, errors.New("it is empty; write [] for no targets")
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, errors.New("the list is cut short")
	case err != nil:
		return nil, fmt.Errorf("not a list of groups with targets and labels: %w", err)
	case listed == nil:
		return nil, errors.New("it is null; write [] for no targets")
	}
	var groups []group
	for _, g := range listed {
		if g == nil {
			return nil, errors.New("one of its groups is null")
		}
		if len(g.Targets) > 0 {
			maps.DeleteFunc(g.Labels, isUnusedLabel)
			groups = append(groups, *g)
		}
	}
	return groups, nil
}

func decodeGroups(data []byte, maxYAMLBytes int) (groups []*group, err error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(&groups)
	if err == nil && len(bytes.TrimSpace(data[decoder.InputOffset():])) > 0 {
		err = errors.New("there is text after the list")
	}
	if err == nil || errors.Is(err, io.ErrUnexpectedEOF) || json.Valid(data) {
		return groups, err
	}
	if len(data) > maxYAMLBytes {
		return nil, fmt.Errorf("a list over %d KiB must be JSON: %w", maxYAMLBytes>>10, err)
	}
	return decodeYAML(data)
}

func decodeYAML(data []byte) (groups []*group, err error) {
	var root yaml.Node
	if err := yaml.Unmarshal(data, &root); err != nil {
		return nil, err
	}
	if err := checkKeys(&root); err != nil {
		return nil, err
	}
	decoder := yaml.NewDecoder(bytes.NewReader(data)) // a Node cannot refuse unknown keys
	decoder.KnownFields(true)
	err = decoder.Decode(&groups)
	return groups, err
}

// checkKeys refuses the maps that are costly to decode. The decoder compares each
// key with every other, and writes a message for each pair that is equal.
func checkKeys(n *yaml.Node) error {
	if n.Kind == yaml.MappingNode {
		if len(n.Content) > 2*maxYAMLKeys {
			return fmt.Errorf("line %d: a map has over %d keys", n.Line, maxYAMLKeys)
		}
		seen := map[string]bool{}
		for i := 0; i < len(n.Content); i += 2 {
			key := n.Content[i]
			if key.Kind != yaml.ScalarNode || len(key.Value) > maxYAMLKeyBytes || seen[key.Value] {
				return fmt.Errorf("line %d: the key %.50q is repeated, too long or not plain text", key.Line, key.Value)
			}
			seen[key.Value] = true
		}
	}
	for _, child := range n.Content {
		if err := checkKeys(child); err != nil {
			return err
		}
	}
	return nil
}
