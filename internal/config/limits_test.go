package config

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOversizedConfigsAreRefusedBeforeTheyAreBuilt(t *testing.T) {
	t.Setenv("LARGE", strings.Repeat("x", 1<<20))
	var chain strings.Builder
	chain.WriteString("x-0: &a0 {k: v}\n")
	for i := 1; i <= 10_000; i++ {
		fmt.Fprintf(&chain, "x-%d: &a%[1]d {<<: *a%d, k%[1]d: v}\n", i, i-1)
	}
	for name, c := range map[string]struct{ text, says string }{
		"merge chain":  {chain.String(), "expand to over 64 MiB"},
		"variables":    {"x-text: '" + strings.Repeat("${LARGE}", 1000) + "'", "expand to over 64 MiB"},
		"tiny items":   {"targets: [" + strings.Repeat("a,", 2_000_000) + "]", "keys and list items"},
		"tiny lines":   {"targets:\n" + strings.Repeat("-\n", 2_000_000), "keys and list items"},
		"tiny targets": {"targets: [" + strings.Repeat("{},", 120_000) + "]", "model"},
	} {
		t.Run(name, func(t *testing.T) {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			_, err := Parse("config.yaml", []byte(c.text))
			runtime.ReadMemStats(&after)
			require.ErrorContains(t, err, c.says)
			assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(512<<20))
		})
	}
}
