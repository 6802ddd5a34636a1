package config

import (
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestWatcher(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		in := func(name string) string { return filepath.Join(dir, name) }
		write := func(name, text string) { require.NoError(t, os.WriteFile(in(name), []byte(text), 0o600)) }
		write("first", "a")
		write("second", "b")
		require.NoError(t, os.Symlink(in("first"), in("config")))
		var changes atomic.Int32
		after := func(d time.Duration) int {
			time.Sleep(d)
			synctest.Wait()
			return int(changes.Load())
		}
		go NewWatcher(in("config")).Run(t.Context(), func() { changes.Add(1) })
		assert.Equal(t, 0, after(time.Minute))

		for _, text := range []string{"", "ab", "abc"} {
			write("first", text)
			assert.Equal(t, 0, after(900*time.Millisecond), "it is still being written")
		}
		assert.Equal(t, 1, after(400*time.Millisecond))

		require.NoError(t, os.Symlink(in("second"), in("next")))
		require.NoError(t, os.Rename(in("next"), in("config")))
		assert.Equal(t, 2, after(time.Minute), "a swapped symlink")

		require.NoError(t, os.Remove(in("second")))
		assert.Equal(t, 3, after(time.Minute), "a file that is gone")
	})
}

func TestWatcherFollowsFoldersAndGlobs(t *testing.T) {
	for _, path := range []string{"d", "d/*.yaml"} {
		inFolder(t, files{"d/a.yaml": "a"})
		w := NewWatcher("missing", path)
		assert.False(t, w.poll())
		writeFiles(t, "d", files{".b.yaml": "b", "notes.txt": "b"})
		assert.False(t, w.poll(), "no config")
		writeFiles(t, "d", files{"b.yaml": "b"})
		assert.True(t, w.poll(), "added")
		writeFiles(t, "d", files{"b.yaml": "bb"})
		assert.True(t, w.poll(), "changed")
		require.NoError(t, os.Remove("d/a.yaml"))
		assert.True(t, w.poll(), "removed")
	}
}
