package report

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

const absent = "-"

func optional(x *float64, format func(float64) string) string {
	if x == nil {
		return absent
	}
	return format(*x)
}

func seconds(s float64) string {
	switch {
	case s >= 0.9995:
		return fmt.Sprintf("%.2fs", s)
	case s >= 0.001:
		return fmt.Sprintf("%.3gms", s*1e3)
	}
	return fmt.Sprintf("%.2gms", math.Round(s*1e7)/1e4)
}

// percent never rounds to all or to nothing.
func percent(share float64) string {
	tenths := math.Round(share * 1000)
	if 0 < share && share < 1 {
		tenths = min(max(tenths, 1), 999)
	}
	return strconv.FormatFloat(tenths/10, 'f', -1, 64) + "%"
}

func pValue(p float64) string { return fmt.Sprintf("%.2g", p) }

func figureName(figure string) string {
	switch figure {
	case "":
		return absent
	case failureRate:
		return "failures"
	}
	return strings.ToUpper(figure)
}

func plural(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return strconv.Itoa(n) + " " + many
}

// indent puts prefix before each line of text, and ends each with a newline.
func indent(text, prefix string) string {
	var b strings.Builder
	for line := range strings.Lines(text) {
		if line == "\n" {
			b.WriteString(strings.TrimRight(prefix, " ") + line)
		} else {
			b.WriteString(prefix + strings.TrimSuffix(line, "\n") + "\n")
		}
	}
	return b.String()
}
