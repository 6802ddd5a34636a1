package probe

import (
	"bytes"
	"encoding/base64"
	"strings"
)

// A server that refuses a request often quotes it, as FastAPI's do. An image in that
// quote would crowd out the reason, so it is hidden as secrets are.

const (
	// An echo is known by one sample of its base64, at whichever offset the server cut it.
	echoSample  = 32
	minEcho     = echoSample + 8
	maxSearches = 32 // each reads every image
)

// echo is the place of an image's base64, or of a piece of it, in a text.
type echo struct {
	start, end int
	image      *attachment
}

// Empty reports whether there is nothing to hide.
func (m masker) Empty() bool { return m.Set.Empty() && len(m.images) == 0 }

// Text returns s without secrets, and with a placeholder for each image.
func (m masker) Text(s string) string {
	echoes := m.echoes(s)
	if len(echoes) == 0 {
		return m.Set.Text(s)
	}
	var shown strings.Builder
	at := 0
	for _, e := range echoes {
		shown.WriteString(s[at:e.start] + e.image.Placeholder)
		at = e.end
	}
	return m.Set.Text(shown.String() + s[at:])
}

// Overwrite returns a copy of data with asterisks over the secrets and the images.
func (m masker) Overwrite(data []byte) []byte {
	hidden := m.Set.Overwrite(data)
	if len(m.images) > 0 {
		for _, e := range m.echoes(string(data)) {
			copy(hidden[e.start:], bytes.Repeat([]byte("*"), e.end-e.start))
		}
	}
	return hidden
}

func (m masker) echoes(s string) (found []echo) {
	for at, searches := 0, 0; len(m.images) > 0 && at < len(s) && searches < maxSearches; at++ {
		start := at
		if at += base64Length(s[at:]); at-start < minEcho {
			continue
		}
		searches++
		if image := m.sourceOf(s[start:at]); image != nil {
			found = append(found, echo{start, at, image})
		}
	}
	return found
}

// base64Length measures the base64 at the start of s, in which JSON may have escaped the slashes.
func base64Length(s string) int {
	for i := range len(s) {
		switch c := s[i]; {
		case 'a' <= c && c <= 'z', 'A' <= c && c <= 'Z', '0' <= c && c <= '9', c == '+', c == '/':
		case c == '\\' && strings.HasPrefix(s[i+1:], "/"):
		default:
			return len(s) - len(strings.TrimLeft(s[i:], "=")) // with the padding
		}
	}
	return len(s)
}

// sourceOf returns the image that the middle of a run of base64 is from, or nil.
func (m masker) sourceOf(run string) *attachment {
	run = strings.ReplaceAll(run, `\`, "")
	if len(run) < minEcho {
		return nil
	}
	middle := run[(len(run)-minEcho)/2:]
	for offset := range 4 {
		sample, err := base64.StdEncoding.DecodeString(middle[offset : offset+echoSample])
		for i := range m.images {
			if err == nil && strings.Contains(m.images[i].data, string(sample)) {
				return &m.images[i]
			}
		}
	}
	return nil
}
