package probe_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llmcanary/llmcanary/probe"
)

func TestAResultKeepsItsBytesWhenTheBufferIsReused(t *testing.T) {
	var bodies []string
	var results []probe.Result
	for letter := range strings.SplitSeq("abcdefghij", "") {
		body := say(strings.Repeat(letter, 20-len(bodies)))
		bodies, results = append(bodies, body), append(results, probeOnce(t, probe.Target{Transport: answer(body)}))
	}
	for i, r := range results {
		assert.Equal(t, bodies[i], r.Body)
		require.Len(t, r.Recording.Reads, 1)
		assert.Equal(t, bodies[i], string(r.Recording.Reads[0].Data))
	}
}
