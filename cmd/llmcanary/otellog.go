package main

import (
	"log/slog"
	"strings"
	"sync"

	"github.com/go-logr/logr/funcr"
	"go.opentelemetry.io/otel"
)

// logOpenTelemetry puts the SDK's complaints in our log, in place of raw lines on
// stderr. Each is logged once: it would be repeated for every target.
func logOpenTelemetry(logger *slog.Logger) {
	var seen sync.Map
	complain := func(text string) {
		if _, again := seen.LoadOrStore(text, true); !again {
			logger.Warn("OpenTelemetry ignores a setting", "detail", text)
		}
	}
	otel.SetErrorHandler(otel.ErrorHandlerFunc(func(err error) { complain(err.Error()) }))
	otel.SetLogger(funcr.New(func(_, text string) {
		// The exporter reads the endpoint itself, and takes gRPC's bare host:port too.
		if !strings.Contains(text, `"parse url"`) {
			complain(text)
		}
	}, funcr.Options{}))
}
