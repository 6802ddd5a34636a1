package discovery

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// matchFiles keeps a plain name even if the file is missing, so that reading it fails.
func matchFiles(patterns []string) []string {
	var files []string
	for _, pattern := range patterns {
		if !strings.ContainsAny(pattern, "*?[") {
			files = append(files, pattern)
			continue
		}
		matches, _ := filepath.Glob(pattern) // checked when it was loaded
		files = append(files, matches...)
	}
	return files
}

func readGroups(_ context.Context, path string) ([]group, error) {
	// Opening a pipe could block for good, and so would shutdown.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s: not a regular file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	groups, err := parseGroups(file, maxListBytes)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return groups, nil
}
