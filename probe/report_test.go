package probe_test

import (
	"io"
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llmcanary/llmcanary/probe"
)

func TestTheFirstChunkIsTheFirstEventOfTheAnswer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		events := []string{
			": comment\n\nevent: ping\ndata: {}\n\n",
			`data: {"id":"","choices":[{"delta":{"role":"assistant"}}]}` + "\n\n",
			`data: {"id":"chatcmpl-1","choices":[{"delta":{"content":"Hi"}}]}` + "\n\n",
			finish("stop") + done,
		}
		server := serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "text/event-stream")
			for _, event := range events {
				time.Sleep(time.Second)
				_, _ = io.WriteString(w, event)
				_ = http.NewResponseController(w).Flush()
			}
		}))
		r := probeOnce(t, probe.Target{Transport: server, ExtraBody: map[string]any{"max_completion_tokens": 500}})
		require.Equal(t, probe.Success, r.Outcome, r.Error)
		assert.Equal(t, new(2.0), r.Phases.FirstChunk)
		assert.Equal(t, new(3.0), r.TTFT)
		assert.Equal(t, "chatcmpl-1", r.ResponseID)
		assert.Equal(t, 500, r.Request.MaxTokens)
	})
}
