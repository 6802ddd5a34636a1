package config

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// maxBytes bounds the sum of the files.
const maxBytes = 4 << 20

type file struct {
	path string
	data []byte
}

// readFiles stops reading once the files are over maxBytes.
func readFiles(paths []string) ([]file, error) {
	names, err := listFiles(paths)
	if err != nil {
		return nil, err
	}
	var files []file
	left := maxBytes
	for _, name := range names {
		data, err := readAtMost(name, left+1)
		if err != nil {
			return nil, fmt.Errorf("cannot read the config: %w", err)
		}
		files = append(files, file{name, data})
		if left -= len(data); left < 0 {
			break
		}
	}
	return files, nil
}

func readAtMost(name string, limit int) ([]byte, error) {
	f, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	return io.ReadAll(io.LimitReader(f, int64(limit)))
}

// listFiles returns the files that paths stand for, each once. With an error, it returns those it found.
func listFiles(paths []string) (names []string, err error) {
	seen := map[string]bool{}
	for _, path := range paths {
		found, problem := filesAt(path)
		if problem != nil {
			err = errors.Join(err, fmt.Errorf("cannot read the config: %w", problem))
		}
		for _, name := range found {
			absolute, _ := filepath.Abs(name) // empty if the working folder is gone
			if absolute == "" || !seen[absolute] {
				seen[absolute], names = true, append(names, name)
			}
		}
	}
	return names, err
}

func filesAt(path string) ([]string, error) {
	switch info, err := os.Stat(path); {
	case path == "":
		return nil, errors.New("--config.file is empty")
	case err != nil && strings.ContainsAny(path, "*?["):
		return filesMatching(path)
	case err != nil || !info.IsDir():
		return []string{path}, nil // opening it will say what is wrong
	}
	names, err := filesIn(path)
	if err == nil && len(names) == 0 {
		err = fmt.Errorf("the folder %s holds no .yaml, .yml or .json file", path)
	}
	return names, err
}

// filesIn leaves out hidden files: an editor's locks, and the second copy that a ConfigMap keeps in ..data.
func filesIn(folder string) ([]string, error) {
	listed, err := os.ReadDir(folder)
	var names []string
	for _, entry := range listed {
		name := filepath.Join(folder, entry.Name())
		isConfig := slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(name)))
		if isConfig && !strings.HasPrefix(entry.Name(), ".") && !isFolder(name) {
			names = append(names, name)
		}
	}
	return names, err
}

func filesMatching(pattern string) ([]string, error) {
	matches, err := filepath.Glob(pattern)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", pattern, err)
	}
	var names []string
	for _, match := range matches {
		switch {
		case countHidden(match) > countHidden(pattern): // as in a shell, * does not match a leading dot
		case isFolder(match):
			inside, err := filesIn(match)
			if err != nil {
				return nil, err
			}
			names = append(names, inside...)
		default:
			names = append(names, match)
		}
	}
	if len(names) == 0 {
		return nil, fmt.Errorf("no file matches %s", pattern)
	}
	return names, nil
}

// countHidden counts the parts of a path that start with a dot.
func countHidden(path string) int {
	return strings.Count("/"+filepath.ToSlash(filepath.Clean(path)), "/.")
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
