package otlp

import (
	"errors"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/llmcanary/llmcanary/exporter/internal/metrics"
	"github.com/llmcanary/llmcanary/internal/secret"
)

const (
	// logEvery is the least time between two complaints about one signal.
	logEvery      = 5 * time.Minute
	maxErrorBytes = 512
)

// reporter counts and logs how one signal's exports go. Its sender alone uses it.
type reporter struct {
	signal  signal
	process *metrics.Meter
	log     *slog.Logger
	secrets secret.Set

	remarkLogged  time.Time
	failureLogged time.Time
	failing       bool // and has not yet announced a recovery
}

func newReporter(s signal, d *destination, process *metrics.Meter, log *slog.Logger) *reporter {
	return &reporter{
		signal: s, process: process, secrets: d.secrets(s),
		log: log.With("signal", string(s), "collector", d.url.Host),
	}
}

// report takes the result of one request, and returns it without secrets.
func (r *reporter) report(err error) error {
	if isRemark(err) {
		if time.Since(r.remarkLogged) >= logEvery {
			r.remarkLogged = time.Now()
			r.log.Warn("The collector took an export, with a remark", "remark", r.masked(err))
		}
		err = nil
	}
	if err == nil {
		if r.failing {
			r.failing = false
			r.log.Info("OTLP export works again")
		}
		return nil
	}
	r.process.Update(metrics.ExportFailures, 1, r.signal.label())
	err = errors.New(r.masked(err))
	if time.Since(r.failureLogged) >= logEvery {
		r.failureLogged, r.failing = time.Now(), true
		r.log.Warn("OTLP export failed", "err", err)
	}
	return err
}

func (r *reporter) masked(err error) string {
	return metrics.Clip(r.secrets.Text(err.Error()), maxErrorBytes)
}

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
