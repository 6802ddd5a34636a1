package exporter_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"time"

	"github.com/llmcanary/llmcanary/exporter"
	"github.com/llmcanary/llmcanary/probe"
)

func Example() {
	ctx := context.Background()
	e, err := exporter.New(ctx, exporter.Config{})
	if err != nil {
		log.Fatal(err)
	}
	chat, err := e.Add(exporter.Target{Name: "chat", Model: "llama", API: "openai-chat", Interval: time.Minute})
	if err != nil {
		log.Fatal(err)
	}
	chat.Record(probe.Result{Outcome: probe.NoTokens, StartedAt: time.Now(), Duration: 0.2})

	reply := httptest.NewRecorder()
	e.Handler().ServeHTTP(reply, httptest.NewRequest(http.MethodGet, "/metrics", nil))
	for line := range strings.Lines(reply.Body.String()) {
		if strings.HasPrefix(line, "llmcanary_probes_total") && !strings.HasSuffix(line, " 0\n") {
			fmt.Print(line)
		}
	}
	if err := e.Shutdown(ctx); err != nil {
		log.Print(err)
	}
	// Output: llmcanary_probes_total{api="openai-chat",model="llama",target="chat",outcome="no_tokens"} 1
}
