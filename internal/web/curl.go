package web

import (
	"cmp"
	"fmt"
	"maps"
	"net"
	"net/http"
	"slices"
	"strings"

	"github.com/llmcanary/llmcanary/internal/target"
	"github.com/llmcanary/llmcanary/internal/termtext"
	"github.com/llmcanary/llmcanary/probe"
)

// curl is a shell command that repeats a request.
type curl struct {
	Command   string
	Variables []string // stand for the secrets, and have to be set first
	Cut       bool     // the body lacks its middle
}

// wholeRequestBytes is the size above which [probe.Request] holds only the ends of a body.
const wholeRequestBytes = 64 << 10

func newCurl(req probe.Request, address string) curl {
	c := curl{Cut: len(req.Body) > wholeRequestBytes}
	first := "curl -N"
	if req.Method != http.MethodPost || req.Body == "" {
		first += " -X " + shellQuote(cmp.Or(req.Method, http.MethodPost))
	}
	if strings.ContainsAny(strings.ReplaceAll(req.URL, probe.Masked, ""), "[]{}") {
		first += " --globoff"
	}
	lines := []string{first + " " + c.word(req.URL, queryName)}
	if ip := target.DialedIP(address); ip != "" {
		lines = append(lines, "--connect-to "+shellQuote("::"+net.JoinHostPort(ip, "")))
	}
	for _, name := range slices.Sorted(maps.Keys(req.Headers)) {
		// curl counts the length itself, and a new request must not join the probe's trace.
		if strings.EqualFold(name, "Content-Length") || strings.EqualFold(name, "Traceparent") {
			continue
		}
		for _, value := range req.Headers[name] {
			header := name + ": " + value
			if value == "" {
				header = name + ";" // to curl, "Name:" removes the header
			}
			lines = append(lines, "-H "+c.word(header, func(string) string { return name }))
		}
	}
	if req.Body != "" {
		lines = append(lines, "--data-raw "+c.word(req.Body, func(string) string { return "body" }))
	}
	c.Command = strings.Join(lines, " \\\n  ")
	return c
}

// word quotes s, with a variable for each secret, named after the text before it.
func (c *curl) word(s string, nameAfter func(before string) string) string {
	var word strings.Builder
	for s != "" {
		before, after, found := strings.Cut(s, probe.Masked)
		if before != "" {
			word.WriteString(shellQuote(before))
		}
		if found {
			name := c.variable(nameAfter(before))
			word.WriteString(`"$` + name + `"`)
			if !slices.Contains(c.Variables, name) {
				c.Variables = append(c.Variables, name)
			}
		}
		s = after
	}
	return word.String()
}

// queryName returns the parameter whose value follows the start of a URL.
func queryName(start string) string {
	if i := strings.LastIndexAny(start, "?&"); i >= 0 {
		name, _, _ := strings.Cut(start[i+1:], "=")
		return name
	}
	return "url"
}

// variable names the secret in a field. All but the first key get a prefix, so
// that none is ever PATH or HOME.
func (c *curl) variable(field string) string {
	field = strings.ToUpper(field)
	switch field {
	case "AUTHORIZATION", "API-KEY", "X-API-KEY", "X-GOOG-API-KEY":
		if !slices.Contains(c.Variables, "API_KEY") {
			return "API_KEY"
		}
	}
	return "SECRET_" + strings.Map(func(r rune) rune {
		if 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
			return r
		}
		return '_'
	}, field)
}

// shellQuote returns s as one shell word. What the page would spell out goes in
// as bytes in $'…', so that the command stays exact and is safe to paste.
func shellQuote(s string) string {
	var word strings.Builder
	word.WriteByte('\'')
	for _, r := range s {
		switch char := string(r); {
		case r == '\'':
			word.WriteString(`'\''`)
		case termtext.Line(char) != char:
			word.WriteString(`'$'`)
			for _, b := range []byte(char) {
				fmt.Fprintf(&word, `\x%02x`, b)
			}
			word.WriteString(`''`)
		default:
			word.WriteString(char)
		}
	}
	return word.String() + "'"
}
