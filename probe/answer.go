package probe

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
)

const (
	thinkOpen  = "<think>"
	thinkClose = "</think>"
)

// outputStart returns where in the content the reasoning between think tags, and
// the whitespace after it, ends.
func (f *facts) outputStart() int {
	end := f.loneTag // the chat template opened the tag
	if bytes.HasPrefix(bytes.TrimSpace(f.content), []byte(thinkOpen)) {
		at := bytes.Index(f.content, []byte(thinkClose))
		if at < 0 {
			return len(f.content)
		}
		end = at + len(thinkClose)
	} else if end == 0 || bytes.Contains(f.content[:end], []byte(thinkOpen)) { // a pair inside the answer is text
		return 0
	}
	return len(f.content) - len(bytes.TrimLeftFunc(f.content[end:], unicode.IsSpace))
}

// output is the text without reasoning.
func (f *facts) output() []byte { return f.content[f.outputStart():] }

// outputEvents returns the token events from the first that is not reasoning.
func (f *facts) outputEvents() []tokenEvent {
	start := f.outputStart()
	first := slices.IndexFunc(f.tokens, func(e tokenEvent) bool {
		return e.kinds&toolToken != 0 || int(e.contentEnd) > start
	})
	if first < 0 {
		return nil
	}
	return f.tokens[first:]
}

// answered reports whether there is more than reasoning and whitespace.
func (f *facts) answered() bool { return len(f.calls) > 0 || len(bytes.TrimSpace(f.output())) > 0 }

func (f *facts) showedReasoning() bool { return len(f.reasoning) > 0 || f.outputStart() > 0 }

// hidReasoning reports whether the model reasoned and none of it was streamed.
func (f *facts) hidReasoning() bool {
	if f.showedReasoning() {
		return false
	}
	return f.usage.reasoning.n > 0 || f.unseen && !f.usage.reasoning.known
}

// reply is the answer as the next turn's history holds it. A tool call is written
// as text, since in its own form it would need a result.
func (f *facts) reply() string {
	parts := []string{string(f.output())}
	for _, call := range f.calls {
		parts = append(parts, call.String())
	}
	return strings.TrimSpace(strings.Join(parts, "\n"))
}
