package config

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestPrintShowsSourcesAndNoSecret(t *testing.T) {
	for name, value := range map[string]string{
		"ANTHROPIC_API_KEY": "hunter2-vendor", "PATH_TOKEN": "hunter2", "TENANT": "hunter2-tenant", "REGION": "eu", "MAX_TOKENS": "12",
	} {
		t.Setenv(name, value)
	}
	_, text, err := Sources{
		Paths:   []string{"testdata/print"},
		Environ: []string{"LLMCANARY_DEFAULTS__TIMEOUT=9s", "LLMCANARY_OTLP__HEADERS__X_TENANT=hunter2-otlp"},
		Set:     []string{"defaults.slo.ttft=1s"},
	}.Explain()
	require.NoError(t, err)
	assert.NotContains(t, text, "hunter2")
	assertCurrent(t, "testdata/print.txt", []byte(text))
}
