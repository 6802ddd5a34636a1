package exporter

import (
	"errors"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/llmcanary/llmcanary/internal/secret"
)

const (
	// logEvery is the least time between two complaints about one signal.
	logEvery      = 5 * time.Minute
	maxErrorBytes = 512
)

// health counts and logs how one signal's exports go. Its sender alone uses it.
type health struct {
	signal  signal
	process *meter
	log     *slog.Logger
	secrets secret.Set

	advised    time.Time
	logged     time.Time
	complained bool // and has not yet announced a recovery
}

func newHealth(s signal, d *destination, process *meter, log *slog.Logger) *health {
	return &health{
		signal: s, process: process, secrets: d.secrets(s),
		log: log.With("signal", string(s), "collector", d.url.Host),
	}
}

// report takes the result of one request, and returns it without secrets.
func (h *health) report(err error) error {
	if isAdvice(err) {
		if time.Since(h.advised) >= logEvery {
			h.advised = time.Now()
			h.log.Warn("The collector took an export, with a remark", "remark", h.masked(err))
		}
		err = nil
	}
	if err == nil {
		if h.complained {
			h.complained = false
			h.log.Info("OTLP export works again")
		}
		return nil
	}
	h.process.update(exportFailures, 1, h.signal.label())
	err = errors.New(h.masked(err))
	if time.Since(h.logged) >= logEvery {
		h.logged, h.complained = time.Now(), true
		h.log.Warn("OTLP export failed", "err", err)
	}
	return err
}

func (h *health) masked(err error) string { return clip(h.secrets.Text(err.Error()), maxErrorBytes) }

// secrets returns the headers and the URL's own path: errors quote the URL and the
// collector's reply, which may quote the request.
func (d *destination) secrets(s signal) (set secret.Set) {
	add := func(name, value string) {
		value = strings.TrimSpace(value)
		_, token, _ := strings.Cut(value, " ") // after a scheme such as "Bearer"
		set.Add(value)
		set.Add(token)
		set.AddHeaders(http.Header{http.CanonicalHeaderKey(strings.TrimSpace(name)): {value}})
	}
	for name, value := range d.headers {
		add(name, value)
	}
	for header := range strings.SplitSeq(s.env("HEADERS"), ",") {
		name, value, _ := strings.Cut(header, "=")
		decoded, _ := url.PathUnescape(value)
		add(name, value)
		add(name, decoded)
	}
	for _, path := range []string{d.url.Path, d.url.EscapedPath()} {
		set.Add(strings.Trim(strings.TrimSuffix(path, "/v1/"+string(s)), "/"))
	}
	return set
}
