// Package secret keeps credentials out of text that is logged or shown.
package secret

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// Masked stands in for a secret.
const Masked = "[redacted]"

const (
	// minKeyLength keeps a placeholder key such as "x" from shredding every body.
	minKeyLength = 4
	// MinValueLength is the length from which a header or query value counts as a secret.
	MinValueLength = 8
	// minFragment is how much of a secret, at the edge of a cut text, is masked.
	minFragment = 5
)

// Set hides secrets, in each spelling that a server might echo. The zero value is empty.
type Set []string

// Add takes a value that is known to be a secret.
func (m *Set) Add(key string) { m.add(key, minKeyLength) }

func (m *Set) add(secret string, minLength int) {
	if secret = strings.TrimSpace(secret); len(secret) < minLength {
		return
	}
	quoted, _ := json.Marshal(secret) // a string always marshals
	escaped := string(quoted[1 : len(quoted)-1])
	unescapeHTML := strings.NewReplacer(`\u0026`, "&", `\u003c`, "<", `\u003e`, ">")
	spellings := []string{secret, escaped, strings.ReplaceAll(escaped, "/", `\/`), url.QueryEscape(secret)}
	if escaped != secret {
		spellings = append(spellings, unescapeHTML.Replace(escaped))
	}
	for _, spelling := range spellings {
		if !slices.Contains(*m, spelling) {
			*m = append(*m, spelling)
		}
	}
}

// AddHeaders takes what may be secret in the headers of a request.
func (m *Set) AddHeaders(h http.Header) {
	for name, values := range h {
		if isPublicHeader(name) {
			continue
		}
		for _, value := range values {
			scheme, token := splitScheme(name, value)
			if scheme == "" {
				m.add(value, MinValueLength)
				continue
			}
			m.add(token, minKeyLength)
			if pair, err := base64.StdEncoding.DecodeString(token); err == nil && scheme == "Basic " {
				_, password, _ := strings.Cut(string(pair), ":")
				m.add(password, minKeyLength)
			}
			if _, signature, ok := strings.Cut(token, "Signature="); ok { // SigV4
				m.add(signature, minKeyLength)
			}
		}
	}
}

// AddQuery takes what may be secret in the query of u.
func (m *Set) AddQuery(u *url.URL) {
	for pair := range strings.SplitSeq(u.RawQuery, "&") {
		if name, value, _ := strings.Cut(pair, "="); !isPublicParameter(name) {
			m.add(value, MinValueLength)
			if plain, err := url.QueryUnescape(value); err == nil {
				m.add(plain, MinValueLength)
			}
		}
	}
}

func isPublicHeader(name string) bool {
	switch name {
	case "Accept", "Accept-Encoding", "Content-Type", "User-Agent", "Traceparent", "Host", "Anthropic-Version", "X-Amz-Date":
		return true
	}
	return false
}

func isPublicParameter(name string) bool { return name == "api-version" || name == "alt" }

// splitScheme parts "Bearer " and its like from the secret that follows.
func splitScheme(name, value string) (scheme, secret string) {
	first, rest, ok := strings.Cut(value, " ")
	if ok && (strings.HasSuffix(name, "Authorization") || first == "Bearer") {
		return first + " ", rest
	}
	return "", value
}

type span struct{ from, to int }

// find returns the parts of s to hide, in order and apart.
func (m Set) find(s string) []span {
	var spans []span
	for _, secret := range m {
		for from := 0; ; from += len(secret) {
			at := strings.Index(s[from:], secret)
			if at < 0 {
				break
			}
			from += at
			spans = append(spans, span{from, from + len(secret)})
		}
		// A body can be cut in the middle of a secret.
		for n := min(len(secret)-1, len(s)); n >= minFragment; n-- {
			if strings.HasSuffix(s, secret[:n]) {
				spans = append(spans, span{len(s) - n, len(s)})
			}
			if strings.HasPrefix(s, secret[len(secret)-n:]) {
				spans = append(spans, span{0, n})
			}
		}
	}
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.from, b.from) })
	merged := spans[:0]
	for _, next := range spans {
		if last := len(merged) - 1; last >= 0 && next.from <= merged[last].to {
			merged[last].to = max(merged[last].to, next.to)
		} else {
			merged = append(merged, next)
		}
	}
	return merged
}

// Text returns s without secrets, as valid UTF-8.
func (m Set) Text(s string) string {
	if spans := m.find(s); len(spans) > 0 {
		var out strings.Builder
		from := 0
		for _, hidden := range spans {
			out.WriteString(s[from:hidden.from] + Masked)
			from = hidden.to
		}
		s = out.String() + s[from:]
	}
	return strings.ToValidUTF8(s, "\uFFFD")
}

// Overwrite returns a copy of data in which every byte keeps its place.
func (m Set) Overwrite(data []byte) []byte {
	out := slices.Clone(data)
	for _, hidden := range m.find(string(data)) {
		for i := hidden.from; i < hidden.to; i++ {
			out[i] = '*'
		}
	}
	return out
}

// RequestHeaders returns what was sent, fit to be shown.
func (m Set) RequestHeaders(h http.Header) http.Header {
	shown := http.Header{}
	for name, values := range h {
		for _, value := range values {
			if scheme, _ := splitScheme(name, value); scheme != "" {
				value = scheme + Masked
			} else if strings.HasSuffix(name, "-Key") || name == "Authorization" {
				value = Masked
			} else if !isPublicHeader(name) {
				value = m.Text(value)
			}
			shown[name] = append(shown[name], strings.ToValidUTF8(value, "\uFFFD"))
		}
	}
	return shown
}

// URL drops the user information of u and hides its long query values.
func URL(u *url.URL) string {
	shown := *u
	shown.User = nil
	pairs := strings.Split(u.RawQuery, "&")
	for i, pair := range pairs {
		if name, value, _ := strings.Cut(pair, "="); len(value) >= MinValueLength && !isPublicParameter(name) {
			pairs[i] = name + "=" + Masked
		}
	}
	shown.RawQuery = strings.Join(pairs, "&")
	return strings.ToValidUTF8(shown.String(), "\uFFFD")
}
