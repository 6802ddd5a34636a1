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

const chatPath = "/v1/chat/completions"

// programs says where llmcanary, the server and the bare client are, and how llmcanary is run.
type programs struct {
	dir    string
	binary string   // llmcanary's name in dir
	env    []string // llmcanary's whole environment; default: ours
}

func build(b *testing.B) programs {
	p := programs{dir: b.TempDir(), binary: "llmcanary"}
	// llmcanary is built in its own module, with the versions that it ships with.
	for _, source := range []string{"cmd/llmcanary", "e2e/bench/server", "e2e/bench/bare"} {
		goBuild(b, source, "-o", p.dir)
	}
	return p
}

func goBuild(b *testing.B, source string, flags ...string) {
	output, err := exec.Command("go", append([]string{"build", "-C", harness.Path(source)}, flags...)...).CombinedOutput()
	require.NoError(b, err, "%s", output)
}

func (p programs) command(name string, args ...string) *exec.Cmd {
	return exec.Command(filepath.Join(p.dir, name), args...)
}

// server answers plain HTTP at URL, and HTTP/2 at secureURL.
type server struct {
	*harness.Process
	secureURL, caFile string
}

func (p programs) server(b *testing.B) server {
	address, secure := harness.FreeAddress(b), harness.FreeAddress(b)
	cert, key := harness.Certificate(b)
	cmd := p.command("server", "-listen", address, "-listen-tls", secure, "-cert", cert, "-key", key)
	return server{harness.Serve(b, cmd, address, "/ledger"), "https://" + secure, cert}
}

func (s server) urlFor(l load) string {
	if l.http2 {
		return s.secureURL
	}
	return s.URL
}

// load is a number of targets, each probed at an interval.
type load struct {
	targets  int
	interval time.Duration
	http2    bool // over TLS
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
func (p programs) llmcanary(b *testing.B, server server, l load, settings string) *harness.Process {
	var trust string
	if l.http2 {
		trust = fmt.Sprintf("http_client: {tls_config: {ca_file: %q}}", server.caFile)
	}
	config := fmt.Sprintf("%s\ndefaults: {url: %q, model: bench, interval: %s, %s}\ntargets:\n- name: %s\n",
		settings, server.urlFor(l), l.interval, trust, strings.Join(l.names(), "\n- name: "))
	address := harness.FreeAddress(b)
	cmd := p.command(p.binary, "run", "--config.file", harness.WriteFile(b, "config.yaml", config), "--web.listen-address", address)
	cmd.Env = p.env
	return harness.Serve(b, cmd, address, "/-/ready")
}

func (p programs) bare(b *testing.B, server server, l load) *harness.Process {
	flags := []string{"-url", server.urlFor(l) + chatPath, "-ca-file", server.caFile, "-interval", l.interval.String()}
	return harness.Start(b, p.command("bare", append(flags, l.names()...)...))
}

// stopBare returns the bare client's time to first byte, by trace id.
func stopBare(b *testing.B, bare *harness.Process) (firstBytes map[string]time.Duration) {
	require.Zero(b, bare.Stop(), bare.Log())
	require.NoError(b, json.Unmarshal([]byte(bare.Log()), &firstBytes))
	return firstBytes
}
