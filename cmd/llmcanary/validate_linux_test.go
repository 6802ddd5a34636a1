package main

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestValidatePrintsAPipedConfig(t *testing.T) {
	t.Setenv("LLMCANARY_DEFAULTS__INTERVAL", "10s")
	r, w, err := os.Pipe()
	require.NoError(t, err)
	t.Cleanup(func() { _ = r.Close() })
	_, err = w.WriteString("targets: [{url: 'http://h', model: m}]")
	require.NoError(t, err)
	require.NoError(t, w.Close())

	var out strings.Builder
	assert.Zero(t, run(t.Context(), []string{"validate", "--print", "--config.file", fmt.Sprint("/dev/fd/", r.Fd())}, &out, &out))
	assert.Contains(t, out.String(), "interval: 10s # LLMCANARY_DEFAULTS__INTERVAL\n")
}
