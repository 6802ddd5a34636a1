package bench

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/llmcanary/llmcanary/e2e/harness"
)

// programs is the folder that holds llmcanary, the server and the bare client.
type programs string

func build(b *testing.B) programs {
	dir := b.TempDir()
	// llmcanary is built in its own module, with the versions that it ships with.
	for _, source := range []string{"cmd/llmcanary", "e2e/bench/server", "e2e/bench/bare"} {
		output, err := exec.Command("go", "build", "-C", harness.Path(source), "-o", dir).CombinedOutput()
		require.NoError(b, err, "%s", output)
	}
	return programs(dir)
}

func (p programs) command(name string, args ...string) *exec.Cmd {
	return exec.Command(filepath.Join(string(p), name), args...)
}

func (p programs) server(b *testing.B) *harness.Process {
	address := harness.FreeAddress(b)
	return harness.Serve(b, p.command("server", "-listen", address), address, "/ledger")
}

// load is a number of targets, each probed at an interval.
type load struct {
	targets  int
	interval time.Duration
	// round is part of each name, and so decides how the probes are spread over the interval.
	round int
}

func (l load) names() []string {
	names := make([]string, l.targets)
	for i := range names {
		names[i] = fmt.Sprintf("round-%d-target-%d", l.round, i)
	}
	return names
}

// llmcanary starts `llmcanary run`, with settings added to the top level of its config.
func (p programs) llmcanary(b *testing.B, server *harness.Process, l load, settings string) *harness.Process {
	config := fmt.Sprintf("%s\ndefaults: {url: %q, model: bench, interval: %s}\ntargets:\n- name: %s\n",
		settings, server.URL, l.interval, strings.Join(l.names(), "\n- name: "))
	address := harness.FreeAddress(b)
	cmd := p.command("llmcanary", "run", "--config.file", harness.WriteFile(b, "config.yaml", config), "--web.listen-address", address)
	return harness.Serve(b, cmd, address, "/-/ready")
}

func (p programs) bare(b *testing.B, server *harness.Process, l load) *harness.Process {
	flags := []string{"-url", server.URL + "/v1/chat/completions", "-interval", l.interval.String()}
	return harness.Start(b, p.command("bare", append(flags, l.names()...)...))
}

// stopBare returns the bare client's time to first byte, by trace id.
func stopBare(b *testing.B, bare *harness.Process) (firstBytes map[string]time.Duration) {
	require.Zero(b, bare.Stop(), bare.Log())
	require.NoError(b, json.Unmarshal([]byte(bare.Log()), &firstBytes))
	return firstBytes
}
