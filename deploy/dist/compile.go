package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const mainPackage = "./cmd/llmcanary"

// build holds the paths of what was made for one platform.
type build struct {
	platform
	binary  string
	notices string
}

func compile(r release, p platform, scratch string) (build, error) {
	dir := filepath.Join(scratch, p.os+"_"+p.arch)
	b := build{p, filepath.Join(dir, "llmcanary"), filepath.Join(dir, "THIRD_PARTY_LICENSES")}
	if p.os == "windows" {
		b.binary += ".exe"
	}
	const stamp = " -X github.com/prometheus/common/version."
	ldflags := "-s -w" + stamp + "Version=" + r.version + stamp + "Revision=" + r.revision +
		stamp + "BuildDate=" + r.date.Format("20060102-15:04:05")
	if _, err := goCommand(p, "build", "-trimpath", "-ldflags", ldflags, "-o", b.binary, mainPackage); err != nil {
		return build{}, err
	}
	text, err := notices(p)
	if err != nil {
		return build{}, err
	}
	return b, os.WriteFile(b.notices, text, 0o644)
}

// notices joins the licences of Go and the modules linked in, which ask to travel with a binary.
func notices(p platform) ([]byte, error) {
	const format = "{{with .Module}}{{if not .Main}}{{.Path}}@{{.Version}} {{.Dir}}{{end}}{{end}}"
	list, err := goCommand(p, "list", "-deps", "-f", format, mainPackage)
	if err != nil {
		return nil, err
	}
	goroot, err := goCommand(p, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	list += "go " + goroot
	isNotice := regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice)`)
	var text bytes.Buffer
	for _, line := range slices.Compact(slices.Sorted(strings.Lines(list))) {
		module, dir, _ := strings.Cut(strings.TrimSpace(line), " ")
		entries, err := os.ReadDir(dir)
		if err != nil {
			return nil, fmt.Errorf("module %s: %w", module, err)
		}
		for _, entry := range entries {
			if entry.IsDir() || !isNotice.MatchString(entry.Name()) {
				continue
			}
			data, err := os.ReadFile(filepath.Join(dir, entry.Name()))
			if err != nil {
				return nil, err
			}
			fmt.Fprintf(&text, "==> %s: %s\n\n%s\n", module, entry.Name(), data)
		}
	}
	return text.Bytes(), nil
}

func goCommand(p platform, args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	// The builder's own settings, and stray files in the clone, must not change the bytes.
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+p.os, "GOARCH="+p.arch,
		"GOFLAGS=-buildvcs=false", "GOAMD64=v1", "GOARM64=v8.0", "GOWORK=off")
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return string(out), nil
}
