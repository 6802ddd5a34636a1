// Package answer reads what a model's output says: whether it passes the target's
// checks, and whether it is a loop.
package answer

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/llmcanary/llmcanary/probe/internal/wire"
)

// Checks is a target's expect block, compiled.
type Checks struct {
	Contains, NotContains []string
	Regex                 *regexp.Regexp
	MinOutputTokens       int
	Model                 string
	FinishReason          []string
	JSON                  bool
	Schema                *jsonschema.Schema
	ToolCall              string
}

// NeedsAnswer reports whether a check reads the output, so that reasoning alone cannot be judged.
func (c *Checks) NeedsAnswer() bool {
	return len(c.Contains)+len(c.NotContains) > 0 || c.Schema != nil || c.Regex != nil || c.JSON || c.ToolCall != ""
}

// Misses says, for each check that fails, what was wanted and what came. last says that
// no turn follows. show masks a text of the server's and clips it to a number of bytes.
func (c *Checks) Misses(f *wire.Facts, last bool, show func(s string, limit int) string) []string {
	const maxShown, maxProblem = 200, 600
	output := f.Output()
	var misses []string
	miss := func(key, want, got string) {
		misses = append(misses, fmt.Sprintf("expect.%s: want %s, got %q", key, want, show(got, maxShown)))
	}
	for _, part := range c.NotContains {
		if bytes.Contains(output, []byte(part)) {
			miss("not_contains", fmt.Sprintf("no %q", part), string(output))
		}
	}
	if c.Model != "" && !isSameModel(c.Model, f.Model) {
		miss("model", fmt.Sprintf("%q", c.Model), f.Model)
	}
	if !last {
		return misses
	}
	for _, part := range c.Contains {
		if !bytes.Contains(output, []byte(part)) {
			miss("contains", fmt.Sprintf("%q", part), string(output))
		}
	}
	if c.Regex != nil && !c.Regex.Match(output) {
		miss("regex", "a match of `"+c.Regex.String()+"`", string(output))
	}
	if n, _ := f.OutputTokens(); n < c.MinOutputTokens {
		misses = append(misses, fmt.Sprintf("expect.min_output_tokens: want at least %d, got %d", c.MinOutputTokens, n))
	}
	if len(c.FinishReason) > 0 && !slices.ContainsFunc(c.FinishReason, func(r string) bool { return strings.EqualFold(r, f.Finish.Reason) }) {
		miss("finish_reason", strings.Join(c.FinishReason, " or "), f.Finish.Reason)
	}
	if c.JSON || c.Schema != nil {
		if want := checkJSON(output, c.Schema); want != "" {
			miss("json", show(want, maxProblem), string(output))
		}
	}
	if c.ToolCall != "" && !f.HasValidCall(c.ToolCall) {
		miss("tool_call", "a call of "+c.ToolCall+" with JSON arguments", f.Reply())
	}
	if len(misses) > 0 && f.Finish.Kind == wire.FinishAtLimit {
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
