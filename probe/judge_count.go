package probe

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/llmcanary/llmcanary/probe/internal/answer"
	"github.com/llmcanary/llmcanary/probe/internal/wire"
)

// A gateway writes its own stream, and may end a dead one with a finish reason, usage and
// [DONE]. Only the answer shows that, and the default prompt's is one that we know.

// countVerdict is what the answer to the default prompt means for the probe.
type countVerdict struct {
	isCut, isUnexpected bool
	reached             int
}

func (p *Prober) judgeCount(f *wire.Facts) countVerdict {
	if !p.asksForCount || !f.HasAnswer() {
		return countVerdict{}
	}
	count := answer.ReadCount(f.Output())
	switch {
	case count.Progress == answer.Complete, count.Progress != answer.Unexpected && p.endedAtLimit(f):
		return countVerdict{}
	case count.Progress == answer.Cut && f.Finish.Kind != wire.FinishUnknown: // which may mean a limit
		return countVerdict{isCut: true, reached: count.Reached}
	}
	return countVerdict{isUnexpected: true}
}

// endedAtLimit does not rely on the finish reason, since LiteLLM's ollama/ provider rewrites
// length to stop. Nor on usage alone, which a gateway may estimate with another tokenizer.
func (p *Prober) endedAtLimit(f *wire.Facts) bool {
	limit, used := p.target.outputLimit(), max(f.Usage.Output, len(f.Tokens))
	outputEvents := len(f.OutputEvents())
	shown := len(f.Tokens) - outputEvents
	if f.Usage.Output > 0 { // a gateway may split a token into several events
		shown = min(shown, f.Usage.Output)
	}
	if reasoning := max(f.Usage.Reasoning.N, shown); 10*reasoning > 11*limit { // this server limits only the answer
		used = max(f.Usage.Output-reasoning, outputEvents)
	}
	return f.Finish.Kind == wire.FinishAtLimit || 10*used >= 9*limit
}

// asksForCount reports whether a chat API should answer t with nothing but the count.
func (t *Target) asksForCount() bool {
	return !t.AllowAnyAnswer && t.System == "" && len(t.Prompts)+len(t.Turns)+len(t.Messages)+len(t.Tools) == 0 &&
		!t.asksForJSON() && !shapesAnswer(t.ExtraBody)
}

// asksTheDefault reports whether t leaves the question to its kind, which then knows the answer.
func (t *Target) asksTheDefault() bool {
	return !t.AllowAnyAnswer && len(t.Prompts)+len(t.Documents)+t.InputTokens == 0 && t.ExtraBody["query"] == nil && t.ExtraBody["documents"] == nil
}

func (t *Target) asksForJSON() bool { return t.Expect.JSON || t.Expect.JSONSchema != nil }

// shapesAnswer reports whether extra_body, in any API's words, changes what is asked or where the answer stops.
func shapesAnswer(body map[string]any) bool {
	for key, value := range body {
		switch name := strings.ToLower(strings.ReplaceAll(key, "_", "")); name {
		case "options", "generationconfig", "inferenceconfig", "additionalmodelrequestfields", "text", "outputconfig", "extrabody", "nvext":
			if inner, ok := value.(map[string]any); ok && shapesAnswer(inner) {
				return true
			}
		case "messages", "contents", "input", "prompt", "system", "systeminstruction", "instructions",
			"tools", "functions", "toolconfig", "n", "candidatecount",
			"stop", "stopsequences", "stoptokenids", "stopregex", "logitbias", "allowedtokenids",
			"responseformat", "format", "textformat", "outputformat", "responsemimetype", "responseschema", "responsejsonschema",
			"jsonschema", "grammar", "regex", "ebnf", "structuredoutputs", "guidedjson", "guidedregex", "guidedchoice", "guidedgrammar":
			if !isNeutral(value) {
				return true
			}
		}
	}
	return false
}

// isNeutral reports whether a value asks for what a server does anyway.
func isNeutral(value any) bool {
	encoded, _ := json.Marshal(value) // New has checked that it can be
	return slices.Contains([]string{`null`, `""`, `[]`, `{}`, `1`, `{"type":"text"}`, `"text/plain"`}, string(encoded))
}
