package probe

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

const (
	// minKeyLength keeps a placeholder key such as "x" from shredding every body.
	minKeyLength = 4
	// minValueLength is the length from which a header or query value counts as a secret.
	minValueLength = 8
	// minFragment is how much of a secret, at the edge of a cut text, is masked.
	minFragment = 5
)

// masker hides a target's secrets, in each spelling that a server might echo.
type masker []string

func (m *masker) add(secret string, minLength int) {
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

func (m *masker) addHeaders(h http.Header) {
	for name, values := range h {
		if isPublicHeader(name) {
			continue
		}
		for _, value := range values {
			scheme, token := splitScheme(name, value)
			if scheme == "" {
				m.add(value, minValueLength)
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

func (m *masker) addQuery(u *url.URL) {
	for pair := range strings.SplitSeq(u.RawQuery, "&") {
		if name, value, _ := strings.Cut(pair, "="); !isPublicParameter(name) {
			m.add(value, minValueLength)
			if plain, err := url.QueryUnescape(value); err == nil {
				m.add(plain, minValueLength)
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
func (m masker) find(s string) []span {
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

// text returns s without secrets, as valid UTF-8.
func (m masker) text(s string) string {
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

// short returns s masked and clipped. The result does not keep a long s alive.
func (m masker) short(s string, limit int) string { return strings.Clone(clip(m.text(s), limit)) }

// overwrite returns a copy of data in which every byte keeps its place.
func (m masker) overwrite(data []byte) []byte {
	out := slices.Clone(data)
	for _, hidden := range m.find(string(data)) {
		for i := hidden.from; i < hidden.to; i++ {
			out[i] = '*'
		}
	}
	return out
}

// requestHeaders returns what was sent, fit to be shown.
func (m masker) requestHeaders(h http.Header) http.Header {
	shown := http.Header{}
	for name, values := range h {
		for _, value := range values {
			if scheme, _ := splitScheme(name, value); scheme != "" {
				value = scheme + Masked
			} else if strings.HasSuffix(name, "-Key") || name == "Authorization" {
				value = Masked
			} else if !isPublicHeader(name) {
				value = m.text(value)
			}
			shown[name] = append(shown[name], strings.ToValidUTF8(value, "\uFFFD"))
		}
	}
	return shown
}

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

// maskURL drops the user information of u and hides its long query values.
func maskURL(u *url.URL) string {
	shown := *u
	shown.User = nil
	pairs := strings.Split(u.RawQuery, "&")
	for i, pair := range pairs {
		if name, value, _ := strings.Cut(pair, "="); len(value) >= minValueLength && !isPublicParameter(name) {
			pairs[i] = name + "=" + Masked
		}
	}
	shown.RawQuery = strings.Join(pairs, "&")
	return strings.ToValidUTF8(shown.String(), "\uFFFD")
}
