package main

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
)

const chartFile = "deploy/helm/llmcanary/Chart.yaml"

// release is what every file is stamped with.
type release struct {
	version  string
	revision string
	// date is the commit's, never the clock's, so one commit always gives the same bytes.
	date time.Time
}

func newRelease(version string) (release, error) {
	var err error
	if version == "" {
		if version, err = chartVersion(); err != nil {
			return release{}, err
		}
	}
	// The default date is the earliest that a zip file can hold.
	r := release{revision: "unknown", date: time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)}
	if r.version, err = parseVersion(version); err != nil {
		return release{}, err
	}
	// A source archive has no history, and still builds.
	if seconds, err := strconv.ParseInt(git("log", "-1", "--format=%ct"), 10, 64); err == nil {
		r.date = time.Unix(seconds, 0).UTC()
		r.revision = git("describe", "--always", "--dirty", "--abbrev=40", "--exclude=*")
	}
	return r, nil
}

// parseVersion accepts what is valid as a semantic version, a Debian version and an image tag.
func parseVersion(version string) (string, error) {
	if !regexp.MustCompile(`^v?\d+\.\d+\.\d+(-[0-9A-Za-z]+(\.[0-9A-Za-z]+)*)?$`).MatchString(version) {
		return "", fmt.Errorf("version %q: want one such as 1.2.3 or 1.2.3-rc.1", version)
	}
	return strings.TrimPrefix(version, "v"), nil
}

func chartVersion() (string, error) {
	data, err := os.ReadFile(chartFile)
	if err != nil {
		return "", err
	}
	var chart struct {
		AppVersion string `yaml:"appVersion"`
	}
	if err := yaml.Unmarshal(data, &chart); err != nil {
		return "", fmt.Errorf("%s: %w", chartFile, err)
	}
	return chart.AppVersion, nil
}

// git returns nothing if git fails.
func git(args ...string) string {
	out, _ := exec.Command("git", args...).Output()
	return strings.TrimSpace(string(out))
}
