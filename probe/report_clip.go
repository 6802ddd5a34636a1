package probe

import (
	"fmt"
	"unicode/utf8"
)

// clip keeps the head and the tail of a text that is over limit bytes. Mask the
// text first: half a secret would not be found.
func clip(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	head, tail := firstBytes(s, limit/2), lastBytes(s, limit/2)
	return joinEnds(head, tail, len(s)-len(head)-len(tail))
}

func joinEnds(head, tail string, omitted int) string {
	return fmt.Sprintf("%s [... %d bytes omitted ...] %s", head, omitted, tail)
}

// firstBytes returns at most n bytes, and splits no character.
func firstBytes(s string, n int) string {
	if len(s) <= n {
		return s
	}
	for n > 0 && !utf8.RuneStart(s[n]) {
		n--
	}
	return s[:n]
}

// lastBytes returns at most n bytes, and splits no character.
func lastBytes(s string, n int) string {
	from := max(len(s)-n, 0)
	for from < len(s) && !utf8.RuneStart(s[from]) {
		from++
	}
	return s[from:]
}
