package main

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/blakesmith/ar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

func TestLinksResolveInAClone(t *testing.T) {
	assert.Empty(t, brokenLinks(t, os.DirFS("../.."), "."))
}

func TestPackagedDocsLinkOnlyToWhatIsShipped(t *testing.T) {
	const advice = "add the file to samples(), or name it in the page without a link"
	t.Chdir("../..")
	out, r := &output{dir: t.TempDir()}, release{version: "1.2.3"}

	require.NoError(t, writeArchive(out, r, standIn(t, platform{"windows", "amd64"}, "llmcanary.exe")))
	archive, err := zip.OpenReader(filepath.Join(out.dir, "llmcanary_1.2.3_windows_amd64.zip"))
	require.NoError(t, err)
	defer archive.Close()
	assert.Empty(t, brokenLinks(t, archive, "llmcanary_1.2.3_windows_amd64"), "in the archive: "+advice)

	require.NoError(t, writeDeb(out, r, standIn(t, platform{"linux", "amd64"}, "llmcanary")))
	installed := unpackDeb(t, filepath.Join(out.dir, "llmcanary_1.2.3_amd64.deb"))
	assert.Empty(t, brokenLinks(t, installed, "usr/share/doc/llmcanary"), "in the .deb: "+advice)
}

func TestReadmeLinksToEveryPage(t *testing.T) {
	t.Chdir("../..")
	readme := parsePage(t, os.DirFS("."), "README.md")
	for _, name := range manual() {
		if name != "README.md" {
			assert.Contains(t, readme.links, name)
		}
	}
}

func TestBrokenLinksAreFound(t *testing.T) {
	files := fstest.MapFS{
		"README.md": {Data: []byte("# Top\n[a](docs/a.md#jobs-and---set) [b](docs/a.md#top-1) [c](https://example.com/x) `[d](code)`\n" +
			"[e](#nowhere) ![f](gone.png)\n\n| [g](docs/a.md#comment) |\n|---|\n")},
		"docs/a.md": {Data: []byte("# Top\n## Top\n## Jobs, and `--set`\n```sh\n# comment\n```\n[h](../README.md#top) [i][ref]\n\n[ref]: README.md\n")},
	}
	assert.ElementsMatch(t,
		[]string{"README.md: #nowhere", "README.md: gone.png", "README.md: docs/a.md#comment", "docs/a.md: README.md"},
		brokenLinks(t, files, "."))
}

// brokenLinks returns the relative links of the manual in dir that lead to no file or no heading.
func brokenLinks(t *testing.T, files fs.FS, dir string) (broken []string) {
	t.Helper()
	names, err := fs.Glob(files, path.Join(dir, "docs/*.md"))
	require.NoError(t, err)
	require.NotEmpty(t, names)
	pages := map[string]page{}
	for _, name := range append(names, path.Join(dir, "README.md")) {
		pages[name] = parsePage(t, files, name)
	}
	for name, p := range pages {
		for _, link := range p.links {
			u, err := url.Parse(link)
			require.NoError(t, err, name)
			if u.IsAbs() {
				continue
			}
			target := name
			if u.Path != "" {
				target = path.Join(path.Dir(name), u.Path)
			}
			_, err = fs.Stat(files, target)
			if err != nil || u.Fragment != "" && !slices.Contains(pages[target].anchors, u.Fragment) {
				broken = append(broken, name+": "+link)
			}
		}
	}
	return broken
}

type page struct{ links, anchors []string }

func parsePage(t *testing.T, files fs.FS, name string) (p page) {
	t.Helper()
	source, err := fs.ReadFile(files, name)
	require.NoError(t, err)
	root := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	require.NoError(t, ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Link:
			p.links = append(p.links, string(node.Destination))
		case *ast.Image:
			p.links = append(p.links, string(node.Destination))
		case *ast.Heading:
			p.addAnchor(string(node.Lines().Value(source)))
		}
		return ast.WalkContinue, nil
	}))
	return p
}

// addAnchor names a heading as GitHub does: punctuation is dropped, and a repeat is numbered.
func (p *page) addAnchor(heading string) {
	words := regexp.MustCompile(`[^\pL\pN _-]`).ReplaceAllString(strings.ToLower(heading), "")
	base := strings.ReplaceAll(words, " ", "-")
	anchor := base
	for n := 1; slices.Contains(p.anchors, anchor); n++ {
		anchor = fmt.Sprint(base, "-", n)
	}
	p.anchors = append(p.anchors, anchor)
}

// unpackDeb returns the files and symbolic links that a package installs.
func unpackDeb(t *testing.T, name string) fs.FS {
	t.Helper()
	deb, err := os.Open(name)
	require.NoError(t, err)
	defer deb.Close()
	members := ar.NewReader(deb)
	for {
		member, err := members.Next()
		require.NoError(t, err)
		if member.Name == "data.tar.gz" {
			break
		}
	}
	unzipped, err := gzip.NewReader(members)
	require.NoError(t, err)
	files := fstest.MapFS{}
	for entries := tar.NewReader(unzipped); ; {
		header, err := entries.Next()
		if errors.Is(err, io.EOF) {
			return files
		}
		require.NoError(t, err)
		data, err := io.ReadAll(entries)
		require.NoError(t, err)
		if header.Typeflag == tar.TypeSymlink {
			data = []byte(header.Linkname)
		}
		files[path.Clean(header.Name)] = &fstest.MapFile{Data: data, Mode: header.FileInfo().Mode()}
	}
}
