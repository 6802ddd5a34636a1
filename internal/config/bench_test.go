package config

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

const releasedCommit = "e51b916"

// BenchmarkLoadAgainstTheRelease loads 5,000 targets from 50 files, and with the
// released loader from one. They take turns, and the best time of each counts.
func BenchmarkLoadAgainstTheRelease(b *testing.B) {
	dir := b.TempDir()
	in := func(name string) string { return filepath.Join(dir, name) }
	run := func(where, program string, args ...string) string {
		cmd := exec.CommandContext(b.Context(), program, args...)
		cmd.Dir = where
		out, err := cmd.CombinedOutput()
		require.NoError(b, err, string(out))
		return string(out)
	}
	if exec.CommandContext(b.Context(), "git", "cat-file", "-e", releasedCommit).Run() != nil {
		b.Skip("the released loader is built from git history, which is not here")
	}
	require.NoError(b, os.CopyFS(in("tree/loadtime"), os.DirFS("testdata/loadtime")))
	run("../..", "git", "archive", "--output", in("tree.tar"), releasedCommit)
	run(in("tree"), "tar", "-xf", in("tree.tar"))
	run(in("tree"), "go", "build", "-o", in("released"), "./loadtime")
	run(".", "go", "build", "-o", in("current"), "./testdata/loadtime")

	const head = "defaults:\n  interval: 1m\n  max_tokens: 32\n  labels: {region: eu}\n  headers: {X-Team: search}\n  slo: {objective: 99.9%, ttft: 2s}\ntargets:\n"
	files, all := map[string]string{}, head
	for file := range 50 {
		var targets strings.Builder
		for i := file * 100; i < (file+1)*100; i++ {
			fmt.Fprintf(&targets, "  - name: t%d\n    url: http://host%[1]d.test/v1\n    model: m\n    labels: {team: t%d}\n", i, file)
		}
		files[fmt.Sprintf("many/%02d.yaml", file)] = head + targets.String()
		all += targets.String()
	}
	files["one.yaml"] = all
	writeFiles(b, dir, files)

	seconds := func(program, path string) (s float64) {
		_, err := fmt.Sscanf(run(dir, in(program), path), "5000 %g", &s)
		require.NoError(b, err)
		return s
	}
	released, current := math.Inf(1), math.Inf(1)
	for b.Loop() {
		released, current = min(released, seconds("released", "one.yaml")), min(current, seconds("current", "many"))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(released*1000, "released-ms")
	b.ReportMetric(current*1000, "current-ms")
	b.ReportMetric(current/released, "ratio")
}
