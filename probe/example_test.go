package probe_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"

	"github.com/llmcanary/llmcanary/probe"
)

func Example() {
	// This server answers 200, and never sends a token.
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, "data: [DONE]\n\n")
	}))
	defer server.Close()

	prober, err := probe.New(probe.Target{URL: server.URL, Model: "my-model"})
	if err != nil {
		log.Fatal(err)
	}
	defer prober.Close()
	for result := range prober.Run(context.Background()) {
		fmt.Printf("%d %s %q\n", result.HTTPStatus, result.Outcome, result.Body)
	}
	// Output: 200 no_tokens "data: [DONE]\n\n"
}
