package web

import (
	"log/slog"
	"net/http"
	"time"
)

const (
	maxHeaderBytes = 64 << 10 // room for the cookies of a single sign-on proxy
	readTimeout    = 10 * time.Second
	writeTimeout   = 2 * time.Minute // a scrape of thousands of targets is slow
	idleTimeout    = 2 * time.Minute
	// probeWriteTimeout replaces writeTimeout on /probe, which waits for a model.
	probeWriteTimeout = 30 * time.Minute
)

// NewServer returns a server for handler that a slow or silent client cannot tie up.
func NewServer(handler http.Handler, logger *slog.Logger) *http.Server {
	return &http.Server{
		Handler:           handler,
		MaxHeaderBytes:    maxHeaderBytes,
		ReadHeaderTimeout: readTimeout,
		ReadTimeout:       readTimeout,
		WriteTimeout:      writeTimeout,
		IdleTimeout:       idleTimeout,
		HTTP2:             &http.HTTP2Config{WriteByteTimeout: writeTimeout},
		ConnState:         new(connections).track,
		ErrorLog:          slog.NewLogLogger(logger.Handler(), slog.LevelWarn),
	}
}
