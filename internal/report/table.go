package report

import (
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/llmcanary/llmcanary/internal/termtext"
)

// writeTable ends with the verdict, which is what stays on the screen.
func writeTable(w io.Writer, r *Report) error {
	parts := []string{overview(r).aligned()}
	for _, s := range r.Targets {
		details := []string{spread(s).aligned()}
		for _, f := range findings(s) {
			details = append(details, f.String())
		}
		if text := paragraphs(details...); text != "" {
			parts = append(parts, termtext.Line(s.String())+"\n"+indent(text, "  "))
		}
	}
	parts = append(parts, comparisons(r).aligned(), indent(strings.Join(remarks(r), "\n"), ""), r.verdict()+"\n")
	_, err := io.WriteString(w, paragraphs(parts...))
	return err
}

func (t rows) aligned() string {
	if len(t) < 2 {
		return ""
	}
	var b strings.Builder
	tw := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	for _, row := range t {
		_, _ = io.WriteString(tw, strings.Join(row, "\t")+"\n") // a Builder cannot fail
	}
	_ = tw.Flush()
	return b.String()
}

// paragraphs puts a blank line between the parts that are not empty.
func paragraphs(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), "\n")
}
