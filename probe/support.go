package probe

import (
	"cmp"
	"maps"
	"slices"

	"github.com/llmcanary/llmcanary/probe/internal/api"
)

// Unsupported lists the keys that t's API, with or without a stream, cannot honour, whether
// or not t sets them. [New] refuses those that it does set.
func (t Target) Unsupported() []KeyError {
	a := t.protocol()
	if a == nil {
		return nil
	}
	return each(unsupportedKeys(a, &t), func(k optionalKey) KeyError { return k.KeyError })
}

// protocol returns t's API in the form that t asks for, or nil if there is none of that name.
func (t *Target) protocol() *api.API {
	a := api.Named(cmp.Or(t.API, api.Default))
	if a != nil && (t.Unstreamed || !a.Streams()) {
		return a.WithoutStream()
	}
	return a
}

// optionalKey is a config key that only some targets can honour.
type optionalKey struct {
	KeyError
	isSet bool
}

// keySet maps config keys to whether a target sets them.
type keySet map[string]bool

func unsupportedKeys(a *api.API, t *Target) (keys []optionalKey) {
	e := &t.Expect
	unless := func(supported bool, problem string, set keySet) {
		if !supported {
			for _, key := range slices.Sorted(maps.Keys(set)) {
				keys = append(keys, optionalKey{KeyError{key, problem}, set[key]})
			}
		}
	}
	unless(a.Kind.Has(api.Chat), "needs a chat API; "+a.Name+" takes only a prompt", keySet{
		"system": t.System != "", "messages": len(t.Messages) > 0, "turns": len(t.Turns) > 0,
		"images": len(t.Images) > 0, "tools": len(t.Tools) > 0, "expect.tool_call": e.ToolCall != "",
	})
	unless(a.Kind.Has(api.Text), "needs an API that generates text; "+a.Name+" does not", keySet{
		"max_tokens": t.MaxTokens != 0, "allow_missing_finish_reason": t.AllowMissingFinishReason,
		"expect.contains": len(e.Contains) > 0, "expect.not_contains": len(e.NotContains) > 0, "expect.regex": e.Regex != "",
		"expect.min_output_tokens": e.MinOutputTokens > 0, "expect.finish_reason": len(e.FinishReason) > 0, "expect.json": t.asksForJSON(),
	})
	const whole = "needs a stream, and this target's answer comes whole"
	unless(a.Streams(), whole+"; use timeout", keySet{"first_token_timeout": t.FirstTokenTimeout != 0, "stall_timeout": t.StallTimeout != 0})
	unless(a.Streams(), whole+"; use slo.e2el", keySet{"slo.ttft": t.SLO.TTFT != 0, "slo.ttfo": t.SLO.TTFO != 0, "slo.tpot": t.SLO.TPOT != 0})
	unless(a.Streams(), whole, keySet{"allow_empty_content": t.AllowEmptyContent})
	unless(a.Kind.Has(api.Dimensions), "needs api: openai-embeddings", keySet{"expect.dimensions": e.Dimensions != 0})
	unless(a.Kind.Has(api.Documents), "needs api: rerank", keySet{"documents": len(t.Documents) > 0})
	unless(!a.HidesModel, "cannot be checked: the answers of "+a.Name+" do not name their model", keySet{"expect.model": e.Model != ""})
	return keys
}

func checkSupport(a *api.API, t *Target, m *mistakes) {
	for _, key := range unsupportedKeys(a, t) {
		if key.isSet {
			*m = append(*m, &key.KeyError)
		}
	}
}
