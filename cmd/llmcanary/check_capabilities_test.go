package main

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llmcanary/llmcanary/internal/mock"
)

// capabilitiesFlags checks a mock on which the name of the model is that of a fault, or else "good".
func capabilitiesFlags(t *testing.T) string {
	handler, err := mock.New(mock.Options{Choose: func(_ *http.Request, model string) string { return strings.TrimPrefix(model, "good") }})
	require.NoError(t, err)
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return "--capabilities --url " + server.URL + " --model "
}

func TestCheckShowsABrokenCapabilityInEveryFormat(t *testing.T) {
	flags := capabilitiesFlags(t) + "tools-as-text --output "
	for format, want := range map[string]string{
		"table":    `(?m)^  tools +broken +the call came as text.*\n  json_schema +works `,
		"markdown": "\\| `tools` \\| broken \\| `the call came as text",
		"junit":    `name="capability tools">\s*<failure message="broken: the call`,
		"jsonl":    `\n{"capabilities":\[{"target":"tools-as-text","name":"tools","state":"broken","reason":"the call`,
	} {
		code, stdout, stderr := runCheck(t.Context(), flags+format)
		assert.Equal(t, exitFailed, code, format)
		assert.Regexp(t, want, stdout)
		assert.Contains(t, stdout+stderr, "FAIL: 1 capability is broken\n")
	}

	_, stdout, _ := runCheck(t.Context(), flags+"json")
	var report struct {
		Probes       []any
		Capabilities []struct {
			Target, Name, State, Reason string
			Exchange                    []struct{ Body string }
		}
	}
	require.NoError(t, json.Unmarshal([]byte(stdout), &report))
	assert.Len(t, report.Probes, 1, "the requests of a round are in no figure")
	require.Len(t, report.Capabilities, 9)
	assert.Contains(t, report.Capabilities[0].Exchange[0].Body, "tool_call")
	assert.Empty(t, report.Capabilities[1].Exchange)
}

func TestCheckHoldsCapabilitiesToABaseline(t *testing.T) {
	t.Chdir(t.TempDir())
	flags := capabilitiesFlags(t)
	save := func(name, flags string) {
		code, stdout, stderr := runCheck(t.Context(), flags)
		require.Zero(t, code, stderr)
		require.NoError(t, os.WriteFile(name, []byte(stdout), 0o600))
	}
	save("good.json", flags+"good --output json")
	save("good.jsonl", flags+"good --output jsonl")
	save("unreasoned.json", flags+"drop-reasoning --output json")
	save("plain.json", strings.TrimPrefix(flags, "--capabilities")+"good --output json")
	for more, want := range map[string]string{
		"good --baseline good.json":                 "PASS: 1 of 1 probe succeeded; no capability is broken",
		"drop-reasoning --baseline unreasoned.json": "PASS",
		"drop-reasoning --baseline good.json":       "FAIL: 1 capability is broken\n",
		"drop-reasoning --baseline good.jsonl":      "FAIL: 1 capability is broken\n",
		"notice --baseline good.json":               "capabilities that worked could not be checked",
		"good --baseline plain.json":                "the baseline holds none: make it with check --capabilities",
		"status-500 --baseline good.json":           "FAIL",
	} {
		code, stdout, _ := runCheck(t.Context(), flags+more)
		assert.Contains(t, stdout, want, more)
		assert.Equal(t, strings.HasPrefix(want, "PASS"), code == 0, more)
	}
}

func TestCapabilitiesNeedAChatAPI(t *testing.T) {
	code, _, stderr := runCheck(t.Context(), capabilitiesFlags(t)+"good --api rerank")
	assert.Equal(t, exitUsage, code)
	assert.Contains(t, stderr, "needs a chat API")
}
