package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestExitCodesAndMessages(t *testing.T) {
	const example = "--config.file ../../config.example.yaml"
	for line, want := range map[string]struct {
		code           int
		stdout, stderr string
	}{
		"":                       {2, "Commands:", ""},
		"--help":                 {0, "  llmcanary demo\n", ""},
		"help run":               {0, "--shard.count", ""},
		"run --help":             {0, "  llmcanary run --config.file config.yaml\n", ""},
		"--version":              {0, "llmcanary, version", ""},
		"nonsense":               {2, "", "see --help"},
		"run":                    {2, "", "--config.file"},
		"validate " + example:    {0, "REQUESTS/DAY", ""},
		"validate --config.file": {2, "", "see --help"},
		"validate --config.file ../../internal/config/testdata/mistakes.yaml": {2, "", `mistakes.yaml:7: target "eu": unknown key "intervall"`},
		"run --config.file missing.yaml":                                      {2, "", "missing.yaml"},
		"run --shard.index 1 " + example:                                      {2, "", "--shard.index"},
		"run --web.config.file missing.yaml " + example:                       {2, "", "--web.config.file"},
		"run --web.external-url nowhere " + example:                           {2, "", "--web.external-url"},
		"demo --web.listen-address 127.0.0.1:99999":                           {1, "", "--web.listen-address"},
	} {
		var stdout, stderr strings.Builder
		assert.Equal(t, want.code, run(t.Context(), strings.Fields(line), &stdout, &stderr), line)
		assert.Contains(t, stdout.String(), want.stdout, line)
		assert.Contains(t, stderr.String(), want.stderr, line)
	}
}
