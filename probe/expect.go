package probe

import (
	"encoding/json"
	"regexp"
	"slices"

	"github.com/llmcanary/llmcanary/probe/internal/answer"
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

func (e Expect) compile(m *mistakes) *answer.Checks {
	compiled := &answer.Checks{
		Contains: e.Contains, NotContains: e.NotContains, MinOutputTokens: e.MinOutputTokens,
		Model: e.Model, FinishReason: e.FinishReason, JSON: e.JSON, ToolCall: e.ToolCall,
	}
	var err error
	if e.Regex != "" {
		if compiled.Regex, err = regexp.Compile(e.Regex); err != nil {
			m.add("expect.regex", "%v", err)
		}
	}
	if e.JSONSchema != nil {
		if compiled.Schema, err = answer.CompileSchema(e.JSONSchema); err != nil {
			m.add("expect.json.schema", "%v", err)
		}
	}
	if slices.Contains(e.NotContains, "") {
		m.add("expect.not_contains", "an empty text is in every answer")
	}
	return compiled
}
