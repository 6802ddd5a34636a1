package reload

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

// volume is laid out as the kubelet mounts a ConfigMap:
// config.yaml -> ..data/config.yaml, and ..data -> a folder of one version.
type volume struct {
	t   *testing.T
	dir string
}

const file, data = "config.yaml", "..data"

func newVolume(t *testing.T, config string) volume {
	v := volume{t, t.TempDir()}
	v.swap(config)
	require.NoError(t, os.Symlink(filepath.Join(data, file), v.path()))
	return v
}

func (v volume) path() string { return filepath.Join(v.dir, file) }

// swap points ..data at a new folder, and removes the old one.
func (v volume) swap(config string) {
	link := filepath.Join(v.dir, data)
	old, _ := os.Readlink(link) // there is none at first
	folder, err := os.MkdirTemp(v.dir, "..version")
	require.NoError(v.t, err)
	require.NoError(v.t, os.WriteFile(filepath.Join(folder, file), []byte(config), 0o600))
	require.NoError(v.t, os.Symlink(folder, link+"_tmp"))
	require.NoError(v.t, os.Rename(link+"_tmp", link))
	require.NoError(v.t, os.RemoveAll(old))
}

// overwrite changes the file in place, as an editor may.
func (v volume) overwrite(config string) {
	require.NoError(v.t, os.WriteFile(v.path(), []byte(config), 0o600))
}

// replace renames a new file over the old one.
func (v volume) replace(config string) {
	path := filepath.Join(v.dir, data, file)
	require.NoError(v.t, os.WriteFile(path+".new", []byte(config), 0o600))
	require.NoError(v.t, os.Rename(path+".new", path))
}
