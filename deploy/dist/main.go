// Dist builds llmcanary's release files: archives, .deb packages, an OCI image and checksums.
// It is a module of its own to keep the packaging libraries out of the binary's go.mod.
// Run it with `make dist`.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
)

func main() {
	root := flag.String("root", "../..", "the repository")
	out := flag.String("out", "dist", "where to write, relative to the repository")
	platforms := flag.String("platforms", "linux/amd64", "OS/ARCH pairs, separated by spaces")
	version := flag.String("version", "", "a semantic version (default: the Helm chart's appVersion)")
	flag.Parse()

	if err := run(*root, *out, *platforms, *version); err != nil {
		fmt.Fprintln(os.Stderr, "dist:", err)
		os.Exit(1)
	}
}

func run(root, out, platformList, version string) error {
	platforms, err := parsePlatforms(platformList)
	if err != nil {
		return err
	}
	// From here on, paths are relative to the repository.
	if err := os.Chdir(root); err != nil {
		return err
	}
	r, err := newRelease(version)
	if err != nil {
		return err
	}
	dir, err := newOutput(out)
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "llmcanary-dist")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)

	var linux []build
	for _, p := range platforms {
		b, err := compile(r, p, scratch)
		if err != nil {
			return fmt.Errorf("building for %s/%s: %w", p.os, p.arch, err)
		}
		if err := writeArchive(dir, r, b); err != nil {
			return err
		}
		if p.os == "linux" {
			linux = append(linux, b)
			if err := writeDeb(dir, r, b); err != nil {
				return err
			}
		}
	}
	if len(linux) > 0 {
		if err := writeImage(dir, r, linux, scratch); err != nil {
			return err
		}
	}
	return dir.writeChecksums()
}

type platform struct{ os, arch string }

func parsePlatforms(list string) ([]platform, error) {
	var platforms []platform
	for _, name := range slices.Compact(slices.Sorted(strings.FieldsSeq(list))) {
		goos, arch, _ := strings.Cut(name, "/")
		if !slices.Contains([]string{"linux", "darwin", "windows"}, goos) || (arch != "amd64" && arch != "arm64") {
			return nil, fmt.Errorf("platform %q: want linux, darwin or windows, then /amd64 or /arm64", name)
		}
		platforms = append(platforms, platform{goos, arch})
	}
	if len(platforms) == 0 {
		return nil, errors.New("no platform given: name one such as linux/amd64")
	}
	return platforms, nil
}
