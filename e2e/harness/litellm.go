package harness

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

// LiteLLM starts LiteLLM's proxy with a config in YAML. It takes ten seconds or more, so share it among subtests.
func LiteLLM(t testing.TB, config string) *Process {
	t.Helper()
	program, address := Program(t, "litellm"), FreeAddress(t)
	host, port, err := net.SplitHostPort(address)
	require.NoError(t, err)
	cmd := exec.Command(program, "--config", WriteFile(t, "litellm.yaml", config), "--host", host, "--port", port, "--telemetry", "False")
	// LiteLLM imports from the folders above its own, which must not be the shared temporary one.
	cmd.Dir = filepath.Join(t.TempDir(), "a", "b", "c", "d", "e")
	require.NoError(t, os.MkdirAll(cmd.Dir, 0o700))
	// No key or proxy is inherited, and nothing is downloaded.
	cmd.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + cmd.Dir, "PYTHONPATH=" + singleSignOnStub(t),
		"LITELLM_LOCAL_MODEL_COST_MAP=True", "LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS=True", "LITELLM_LOCAL_BLOG_POSTS=True", "HF_HUB_OFFLINE=1",
	}
	return Serve(t, cmd, address, "/health/liveliness")
}

// singleSignOnStub stands in for fastapi_sso, which LiteLLM imports, conda-forge lacks and no probe reaches.
func singleSignOnStub(t testing.TB) (pythonPath string) {
	pythonPath = t.TempDir()
	dir := filepath.Join(pythonPath, "fastapi_sso", "sso")
	require.NoError(t, os.MkdirAll(dir, 0o700))
	for name, source := range map[string]string{
		"base.py":      "import pydantic\nclass OpenID(pydantic.BaseModel): pass\nDiscoveryDocument = dict\n",
		"microsoft.py": "class MicrosoftSSO: pass\n",
	} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(source), 0o600))
	}
	return pythonPath
}
