package config

import (
	"context"
	"os"
	"time"
)

const (
	pollInterval = 200 * time.Millisecond
	stillFor     = time.Second
)

// Watcher notices when a file has changed and then been still. It polls through
// any symlinks, which also works for a Kubernetes ConfigMap and on network mounts.
type Watcher struct {
	path string
	last os.FileInfo // nil while the file is missing
}

// NewWatcher notes the file as it is now. Call it before loading the file, so
// that no change falls between the two.
func NewWatcher(path string) *Watcher {
	w := &Watcher{path: path}
	w.poll()
	return w
}

// Run calls changed after each change, until ctx ends.
func (w *Watcher) Run(ctx context.Context, changed func()) {
	if w.last != nil && !w.last.Mode().IsRegular() {
		return // a pipe can be read only once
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
	info, err := os.Stat(w.path)
	if err != nil {
		w.last = nil
		return old != nil
	}
	w.last = info
	return old == nil || !os.SameFile(old, info) || old.Size() != info.Size() || !old.ModTime().Equal(info.ModTime()) || old.Mode() != info.Mode()
}
