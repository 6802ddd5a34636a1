package report

import (
	"io"
	"slices"
	"strings"

	"github.com/llmcanary/llmcanary/internal/termtext"
)

// writeMarkdown sets all text that is not our own as code, the one place where
// GitHub and GitLab make no link, image or mention of it.
func writeMarkdown(w io.Writer, r *Report) error {
	parts := []string{"## llmcanary check\n", "**" + r.verdict() + "**\n", overview(r).markdown()}
	if len(r.Comparisons) > 0 {
		parts = append(parts, "### Against the baseline\n", comparisons(r).markdown())
	}
	parts = append(parts, codeBlock(strings.Join(remarks(r), "\n")))
	for _, s := range r.Targets {
		details := []string{spread(s).markdown()}
		for _, f := range findings(s) {
			details = append(details, "**"+f.title+"**\n", codeBlock(f.evidence))
		}
		if text := paragraphs(details...); text != "" {
			parts = append(parts, "### "+codeSpan(termtext.Line(s.String()))+"\n", text)
		}
	}
	_, err := io.WriteString(w, paragraphs(parts...))
	return err
}

// markdown sets the first column, which may hold a target's name, as code.
func (t rows) markdown() string {
	if len(t) < 2 {
		return ""
	}
	line := func(cells []string) string { return "| " + strings.Join(cells, " | ") + " |\n" }
	var b strings.Builder
	b.WriteString(line(t[0]) + line(slices.Repeat([]string{"---"}, len(t[0]))))
	for _, row := range t[1:] {
		name := strings.ReplaceAll(codeSpan(row[0]), "|", `\|`)
		b.WriteString(line(append([]string{name}, row[1:]...)))
	}
	return b.String()
}

func codeSpan(text string) string {
	ticks := fence(text, 1)
	if len(ticks) > 1 {
		text = " " + text + " "
	}
	return ticks + text + ticks
}

func codeBlock(text string) string {
	if text == "" {
		return ""
	}
	ticks := fence(text, 3)
	return ticks + "text\n" + indent(text, "") + ticks + "\n"
}

// fence returns a run of backticks longer than any in text.
func fence(text string, atLeast int) string {
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != '`' }) {
		atLeast = max(atLeast, len(run)+1)
	}
	return strings.Repeat("`", atLeast)
}
