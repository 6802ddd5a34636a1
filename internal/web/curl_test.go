package web

import (
	"net/http"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llmcanary/llmcanary/internal/termtext"
	"github.com/llmcanary/llmcanary/probe"
)

func TestCurl(t *testing.T) {
	got := newCurl(probe.Request{
		Method: http.MethodPost, URL: "https://llm/v1?a=1&sig=" + probe.Masked, Body: `{"q":"it's"}`,
		Headers: http.Header{
			"Authorization": {"Bearer " + probe.Masked}, "X-Api-Key": {probe.Masked}, "X-Empty": {""},
			"Traceparent": {"00-1-2-01"}, "Content-Length": {"12"},
		},
	}, "fd00::1")
	assert.Equal(t, `curl -N 'https://llm/v1?a=1&sig='"$SECRET_SIG" \
  --connect-to '::[fd00::1]:' \
  -H 'Authorization: Bearer '"$API_KEY" \
  -H 'X-Api-Key: '"$SECRET_X_API_KEY" \
  -H 'X-Empty;' \
  --data-raw '{"q":"it'\''s"}'`, got.Command)
	assert.Equal(t, []string{"SECRET_SIG", "API_KEY", "SECRET_X_API_KEY"}, got.Variables)
}

func TestAShellReadsTheCommandBackExactly(t *testing.T) {
	bash, err := exec.LookPath("bash")
	if err != nil || runtime.GOOS == "windows" {
		t.Skip("needs bash")
	}
	const body = "@file '' \"$HOME\" `echo x` $(echo y) \\ !! \n\t\x1ba \u202e 模型 '"
	command := newCurl(probe.Request{
		Method: http.MethodPost, URL: "http://[::1]/v1", Body: body, Headers: http.Header{"X-Api-Key": {probe.Masked}},
	}, "10.0.0.1").Command
	assert.Equal(t, command, termtext.Block(command), "the page shows it unchanged")

	out, err := exec.CommandContext(t.Context(), bash, "-c", `curl() { printf '%s\0' "$@"; }; API_KEY='a b'; `+command).Output()
	require.NoError(t, err)
	assert.Equal(t, []string{
		"-N", "--globoff", "http://[::1]/v1", "--connect-to", "::10.0.0.1:", "-H", "X-Api-Key: a b", "--data-raw", body, "",
	}, strings.Split(string(out), "\x00"))
}
