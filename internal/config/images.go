package config

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"unique"

	"go.yaml.in/yaml/v3"

	"github.com/llmcanary/llmcanary/probe"
)

// imageData is the bytes of a file. All targets share one copy, even those of different
// reloads, and comparing two handles tells whether a file has changed.
type imageData = unique.Handle[string]

// addImages reads a target's images. [probe.New] judges their types and sizes.
func (l *loader) addImages(n *yaml.Node, paths []string, t *Target) {
	for i, path := range paths {
		data, err := l.readImage(path)
		if err != nil {
			key := "images." + strconv.Itoa(i)
			l.report(lineOf(n, key), key, "%v", err)
		}
		t.images = append(t.images, data)
		t.Images = append(t.Images, probe.Image{Name: filepath.Base(path), Data: data.Value()})
	}
}

// readImage returns no bytes with an error.
func (l *loader) readImage(path string) (imageData, error) {
	if data, ok := l.images[path]; ok {
		return data, nil
	}
	if path == "" {
		return unique.Make(""), errors.New("is empty; name an image file")
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() { // a pipe would block the reload
		return unique.Make(""), fmt.Errorf("%q is not a file", path)
	}
	data, err := readAtMost(path, probe.MaxImageBytes+1)
	if err != nil {
		return unique.Make(""), fmt.Errorf("cannot read the image: %w", err)
	}
	l.images[path] = unique.Make(string(data))
	return l.images[path], nil
}
