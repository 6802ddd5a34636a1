package main

import (
	"archive/zip"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-containerregistry/pkg/v1/layout"
	"github.com/google/go-containerregistry/pkg/v1/validate"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestParseVersion(t *testing.T) {
	for in, want := range map[string]string{"1.2.3": "1.2.3", "v1.2.3-rc.1": "1.2.3-rc.1"} {
		got, err := parseVersion(in)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
	for _, in := range []string{"", "dev", "1.2", "1.2.3-", "1.2.3+meta", "1.2.3 -X a=b", "../1.2.3"} {
		_, err := parseVersion(in)
		assert.ErrorContains(t, err, "want one such as", in)
	}
}

func TestParsePlatforms(t *testing.T) {
	got, err := parsePlatforms(" linux/arm64 darwin/amd64  linux/arm64")
	require.NoError(t, err)
	assert.Equal(t, []platform{{"darwin", "amd64"}, {"linux", "arm64"}}, got)

	for _, in := range []string{"", "linux", "linux/386", "plan9/amd64", "linux/amd64,linux/arm64"} {
		_, err := parsePlatforms(in)
		assert.Error(t, err, in)
	}
}

func TestFailedFileIsRemoved(t *testing.T) {
	out := &output{dir: t.TempDir()}
	err := out.create("half", func(io.Writer) error { return errors.New("disk full") })
	require.ErrorContains(t, err, "disk full")
	assert.NoFileExists(t, filepath.Join(out.dir, "half"))
	assert.Empty(t, out.sums)
}

// standIn is a build whose binary holds its platform's name: packaging needs no compiler.
func standIn(t *testing.T, p platform, binary string) build {
	t.Helper()
	dir := t.TempDir()
	b := build{p, filepath.Join(dir, binary), filepath.Join(dir, "THIRD_PARTY_LICENSES")}
	require.NoError(t, os.WriteFile(b.binary, []byte(p.os+"/"+p.arch), 0o600))
	require.NoError(t, os.WriteFile(b.notices, []byte("notices"), 0o600))
	return b
}

func TestWindowsArchive(t *testing.T) {
	t.Chdir("../..")
	out := &output{dir: t.TempDir()}
	require.NoError(t, writeArchive(out, release{version: "1.2.3"}, standIn(t, platform{"windows", "arm64"}, "llmcanary.exe")))

	archive, err := zip.OpenReader(filepath.Join(out.dir, "llmcanary_1.2.3_windows_arm64.zip"))
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, archive.Close()) })
	binary, err := fs.ReadFile(archive, "llmcanary_1.2.3_windows_arm64/llmcanary.exe")
	require.NoError(t, err)
	assert.Equal(t, "windows/arm64", string(binary))
}

func TestImageHasEachArchitecture(t *testing.T) {
	t.Chdir("../..")
	scratch := t.TempDir()
	builds := []build{standIn(t, platform{"linux", "amd64"}, "llmcanary"), standIn(t, platform{"linux", "arm64"}, "llmcanary")}
	require.NoError(t, writeImage(&output{dir: t.TempDir()}, release{version: "1.2.3"}, builds, scratch))

	top, err := layout.ImageIndexFromPath(filepath.Join(scratch, "image"))
	require.NoError(t, err)
	named, err := top.IndexManifest()
	require.NoError(t, err)
	require.Len(t, named.Manifests, 1)
	index, err := top.ImageIndex(named.Manifests[0].Digest)
	require.NoError(t, err)
	require.NoError(t, validate.Index(index))
	manifest, err := index.IndexManifest()
	require.NoError(t, err)
	require.Len(t, manifest.Manifests, 2)
	for i, b := range builds {
		assert.Equal(t, "linux/"+b.arch, manifest.Manifests[i].Platform.String())
	}
}

func TestImageMatchesDockerfile(t *testing.T) {
	t.Chdir("../..")
	b := standIn(t, platform{"linux", "amd64"}, "llmcanary")
	img, err := image(release{}, b, b.notices)
	require.NoError(t, err)
	config, err := img.ConfigFile()
	require.NoError(t, err)
	dockerfile, err := os.ReadFile("Dockerfile")
	require.NoError(t, err)

	instructions := map[string]string{}
	for line := range strings.Lines(string(dockerfile)) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), " ")
		instructions[name] = value
	}
	assert.Equal(t, config.Config.User, instructions["USER"])
	assert.Contains(t, config.Config.ExposedPorts, instructions["EXPOSE"]+"/tcp")
	for name, args := range map[string][]string{"ENTRYPOINT": config.Config.Entrypoint, "CMD": config.Config.Cmd} {
		want, err := json.Marshal(args)
		require.NoError(t, err)
		assert.JSONEq(t, string(want), instructions[name])
	}
}

func TestPackagingIsReproducible(t *testing.T) {
	t.Chdir("../..")
	r := release{version: "1.2.3", date: time.Unix(1e9, 0)}
	// The second run has other paths, and a clock one day on.
	var sums [2]string
	for i := range sums {
		synctest.Test(t, func(t *testing.T) {
			time.Sleep(time.Duration(i) * 24 * time.Hour)
			out, b := &output{dir: t.TempDir()}, standIn(t, platform{"linux", "amd64"}, "llmcanary")
			require.NoError(t, os.Chtimes(b.binary, time.Now(), time.Now()))
			require.NoError(t, writeArchive(out, r, b))
			require.NoError(t, writeDeb(out, r, b))
			require.NoError(t, writeImage(out, r, []build{b}, t.TempDir()))
			sums[i] = string(out.sums)
		})
	}
	assert.Equal(t, sums[0], sums[1])
}
