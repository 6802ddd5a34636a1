package probe

import (
	"net/http"
	"strings"

	"github.com/llmcanary/llmcanary/internal/secret"
)

// masker hides a target's secrets, and bounds what is shown.
type masker struct{ secret.Set }

// short returns s masked and clipped. The result does not keep a long s alive.
func (m masker) short(s string, limit int) string { return strings.Clone(clip(m.Text(s), limit)) }

// responseHeaders returns what came back, fit to be shown and bounded.
func (m masker) responseHeaders(h http.Header) http.Header {
	const maxValue, maxTotal = 1 << 10, 16 << 10
	shown, total := make(http.Header, len(h)), 0
	for name, values := range h {
		for _, value := range values {
			if name == "Set-Cookie" {
				value = Masked
			}
			value = m.short(value, maxValue)
			if total += len(name) + len(value); total <= maxTotal || name == "Content-Type" {
				shown[name] = append(shown[name], value)
			}
		}
	}
	return shown
}
