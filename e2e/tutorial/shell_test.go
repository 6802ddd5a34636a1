package tutorial

import (
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/llmcanary/llmcanary/e2e/harness"
)

// commandFailed is in the output of a script in which any command failed.
const commandFailed = "COMMAND FAILED"

// shell is the reader's terminal: variables, the working folder and jobs last from one script to the next.
type shell struct {
	process *harness.Process
	input   io.Writer
}

// startShell starts bash at the root of the repository, with the programs on its PATH.
func startShell(t *testing.T, programs ...string) shell {
	t.Helper()
	scratch := t.TempDir()
	cmd := exec.Command(harness.Program(t, "bash"))
	cmd.Dir = harness.Path()
	input, err := cmd.StdinPipe()
	require.NoError(t, err)
	sh := shell{harness.Start(t, cmd), input}
	for _, program := range programs {
		sh.run(t, fmt.Sprintf(`PATH=$PATH:%q`, filepath.Dir(program)))
	}
	sh.run(t, fmt.Sprintf(`export TMPDIR=%q
trap 'echo "%s: $BASH_COMMAND"' ERR
trap 'jobs -pr | xargs -r kill; wait' EXIT`, scratch, commandFailed))
	return sh
}

// run types a script, waits for it to end, and returns what it printed.
func (s shell) run(t require.TestingT, script string) string {
	const prompt = "<ready>\n"
	start := len(s.process.Log())
	_, err := fmt.Fprintf(s.input, "{\n%s\n} </dev/null\nprintf %q\n", script, prompt)
	require.NoError(t, err)
	ended := func() bool { return strings.HasSuffix(s.process.Log()[start:], prompt) }
	// One script compiles llmcanary, perhaps with an empty cache.
	require.Eventually(t, ended, 5*harness.Patience, 50*time.Millisecond, script)
	return strings.TrimSuffix(s.process.Log()[start:], prompt)
}
