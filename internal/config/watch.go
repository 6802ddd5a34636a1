package config

import (
	"context"
	"maps"
	"os"
	"time"
)

const (
	pollInterval = 200 * time.Millisecond
	stillFor     = time.Second
)

// Watcher notices when files were added, changed or removed, and have then been still. It
// polls through any symlinks, which also works for a Kubernetes ConfigMap and on network mounts.
type Watcher struct {
	paths []string
	last  map[string]os.FileInfo // nil for a file that is named and missing
}

// NewWatcher notes the files, folders and globs as they are now. Call it before
// loading them, so that no change falls between the two.
func NewWatcher(paths ...string) *Watcher {
	w := &Watcher{paths: paths}
	w.poll()
	return w
}

// Run calls changed after each change, until ctx ends.
func (w *Watcher) Run(ctx context.Context, changed func()) {
	for _, info := range w.last {
		if info != nil && !info.Mode().IsRegular() {
			return // a pipe can be read only once
		}
	}
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	var since time.Time // of the last change not yet passed on
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		if w.poll() {
			since = time.Now()
		} else if !since.IsZero() && time.Since(since) >= stillFor {
			since = time.Time{}
			changed()
		}
	}
}

func (w *Watcher) poll() (changed bool) {
	old := w.last
	w.last = map[string]os.FileInfo{}
	names, _ := listFiles(w.paths) // the reload will report what is missing
	for _, name := range names {
		w.last[name], _ = os.Stat(name)
	}
	return !maps.EqualFunc(old, w.last, isUnchanged)
}

func isUnchanged(a, b os.FileInfo) bool {
	if a == nil || b == nil {
		return a == b
	}
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime()) && a.Mode() == b.Mode()
}
