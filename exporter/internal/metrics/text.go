package metrics

import (
	"strings"
	"unicode/utf8"

	"github.com/prometheus/common/version"
)

// ValidText replaces what is not UTF-8, which neither Prometheus nor OTLP accepts.
func ValidText(s string) string {
	if utf8.ValidString(s) {
		return s
	}
	return strings.ToValidUTF8(s, "\uFFFD")
}

// Clip returns about the first n bytes of s, as UTF-8.
func Clip(s string, n int) string {
	if len(s) > n {
		s = s[:n] + "…"
	}
	return ValidText(s)
}

// BuildVersion returns the version that metrics and spans are marked with.
func BuildVersion() string {
	if version.Version == "" {
		return "devel"
	}
	return version.Version
}
