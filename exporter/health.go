package exporter

import (
	"cmp"
	"errors"
	"log/slog"
	"maps"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/llmcanary/llmcanary/probe"
)

const (
	// logEvery is the least time between two complaints about one signal.
	logEvery = 5 * time.Minute
	// minSecret is the length below which masking a value would only garble the message.
	minSecret     = 4
	maxErrorBytes = 512
)

// health counts and logs how one signal's exports go. Its sender alone uses it.
type health struct {
	signal  signal
	process *meter
	log     *slog.Logger
	mask    *strings.Replacer

	logged     time.Time
	complained bool // and has not yet announced a recovery
}

func newHealth(s signal, d *destination, process *meter, log *slog.Logger) *health {
	return &health{
		signal: s, process: process, mask: newMask(s, d),
		log: log.With("signal", string(s), "collector", d.url.Host),
	}
}

// report takes the result of one request, and returns it without secrets.
func (h *health) report(err error) error {
	if err == nil {
		if h.complained {
			h.complained = false
			h.log.Info("OTLP export works again")
		}
		return nil
	}
	h.process.update(exportFailures, 1, h.signal.label())
	err = errors.New(clip(h.mask.Replace(err.Error()), maxErrorBytes))
	if time.Since(h.logged) >= logEvery {
		h.logged, h.complained = time.Now(), true
		h.log.Warn("OTLP export failed", "err", err)
	}
	return err
}

// newMask hides the headers and the URL's own path: errors quote the URL and the
// collector's reply, which may quote the request.
func newMask(s signal, d *destination) *strings.Replacer {
	values := slices.Collect(maps.Values(d.headers))
	for header := range strings.SplitSeq(s.env("HEADERS"), ",") {
		_, value, _ := strings.Cut(header, "=")
		decoded, _ := url.PathUnescape(value)
		values = append(values, value, decoded)
	}
	var secrets []string
	for _, v := range values {
		_, token, _ := strings.Cut(strings.TrimSpace(v), " ") // after "Bearer"
		secrets = append(secrets, strings.TrimSpace(v), token)
	}
	for _, path := range []string{d.url.Path, d.url.EscapedPath()} {
		secrets = append(secrets, strings.Trim(strings.TrimSuffix(path, "/v1/"+string(s)), "/"))
	}
	slices.SortFunc(secrets, func(a, b string) int { return cmp.Compare(len(b), len(a)) })

	var pairs []string
	for _, secret := range secrets {
		if len(secret) >= minSecret {
			pairs = append(pairs, secret, probe.Masked)
		}
	}
	return strings.NewReplacer(pairs...)
}
