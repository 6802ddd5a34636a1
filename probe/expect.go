package probe

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// Expect holds checks on the answer. In a conversation, NotContains and Model
// apply to every turn and the others to the last.
type Expect struct {
	Contains        []string // all of them
	NotContains     []string // none of them
	Regex           string   // RE2, matched anywhere
	MinOutputTokens int
	// Model is the name that the server must report. A date or ":latest" may follow it.
	Model        string
	FinishReason []string // one of them, in any letter case
	JSON         bool
	JSONSchema   json.RawMessage // implies JSON; it cannot refer to other documents
	ToolCall     string          // a call of that tool, with arguments that parse
}

func (e Expect) needsAnswer() bool {
	return len(e.Contains)+len(e.NotContains)+len(e.JSONSchema) > 0 || e.Regex != "" || e.JSON || e.ToolCall != ""
}

type expectations struct {
	Expect
	regex  *regexp.Regexp
	schema *jsonschema.Schema
}

func (e Expect) compile(m *mistakes) expectations {
	compiled := expectations{Expect: e}
	var err error
	if e.Regex != "" {
		if compiled.regex, err = regexp.Compile(e.Regex); err != nil {
			m.add("expect.regex", "%v", err)
		}
	}
	if e.JSONSchema != nil {
		if compiled.schema, err = compileSchema(e.JSONSchema); err != nil {
			m.add("expect.json.schema", "%v", err)
		}
	}
	if slices.Contains(e.NotContains, "") {
		m.add("expect.not_contains", "an empty text is in every answer")
	}
	return compiled
}

// misses says, for each check that fails, what was wanted and what came.
func (e *expectations) misses(x *exchange, last bool) []string {
	const maxShown = 200
	f, output := &x.facts, x.facts.output()
	var misses []string
	miss := func(key, want, got string) {
		misses = append(misses, fmt.Sprintf("expect.%s: want %s, got %q", key, want, x.mask.short(got, maxShown)))
	}
	for _, part := range e.NotContains {
		if bytes.Contains(output, []byte(part)) {
			miss("not_contains", fmt.Sprintf("no %q", part), string(output))
		}
	}
	if e.Model != "" && !isSameModel(e.Model, f.model) {
		miss("model", fmt.Sprintf("%q", e.Model), f.model)
	}
	if !last {
		return misses
	}
	for _, part := range e.Contains {
		if !bytes.Contains(output, []byte(part)) {
			miss("contains", fmt.Sprintf("%q", part), string(output))
		}
	}
	if e.regex != nil && !e.regex.Match(output) {
		miss("regex", "a match of `"+e.Regex+"`", string(output))
	}
	if n, _ := f.outputTokens(); n < e.MinOutputTokens {
		misses = append(misses, fmt.Sprintf("expect.min_output_tokens: want at least %d, got %d", e.MinOutputTokens, n))
	}
	if len(e.FinishReason) > 0 && !slices.ContainsFunc(e.FinishReason, func(r string) bool { return strings.EqualFold(r, f.finish.reason) }) {
		miss("finish_reason", strings.Join(e.FinishReason, " or "), f.finish.reason)
	}
	if e.JSON || e.schema != nil {
		if want := checkJSON(output, e.schema); want != "" {
			miss("json", x.quote(want), string(output))
		}
	}
	if e.ToolCall != "" && !f.calledSoundly(e.ToolCall) {
		miss("tool_call", "a call of "+e.ToolCall+" with JSON arguments", f.reply())
	}
	if len(misses) > 0 && f.finish.kind == finishAtLimit {
		misses = append(misses, "the answer was cut at max_tokens")
	}
	return misses
}

// isSameModel lets gpt-4o match gpt-4o-2024-08-06, and not gpt-4o-mini.
func isSameModel(want, got string) bool {
	suffix, ok := strings.CutPrefix(got, want)
	if !ok || suffix == "" || suffix == ":latest" {
		return ok
	}
	date := strings.ReplaceAll(suffix[1:], "-", "")
	return (suffix[0] == '-' || suffix[0] == '@') && (len(date) == 4 || len(date) == 8) && strings.Trim(date, "0123456789") == ""
}
