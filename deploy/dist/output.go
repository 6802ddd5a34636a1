package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// output is the folder of release files. It sums only what this run wrote.
type output struct {
	dir  string
	sums []byte
}

func newOutput(dir string) (*output, error) {
	return &output{dir: dir}, os.MkdirAll(dir, 0o755)
}

// create writes one file, and leaves none behind if that fails.
func (o *output) create(name string, write func(io.Writer) error) error {
	path := filepath.Join(o.dir, name)
	f, err := os.Create(path)
	if err != nil {
		return err
	}
	sum := sha256.New()
	if err := errors.Join(write(io.MultiWriter(f, sum)), f.Close()); err != nil {
		return errors.Join(fmt.Errorf("%s: %w", path, err), os.Remove(path))
	}
	o.sums = fmt.Appendf(o.sums, "%x  %s\n", sum.Sum(nil), name)
	fmt.Println(path)
	return nil
}

func (o *output) writeChecksums() error {
	return o.create("SHA256SUMS", func(w io.Writer) error {
		_, err := w.Write(o.sums)
		return err
	})
}
