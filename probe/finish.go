package probe

import "strings"

// finishKind sorts finish reasons from the best to the worst.
type finishKind int

const (
	finishMissing finishKind = iota
	finishUnknown
	finishNormal
	finishAtLimit
	finishFiltered
	finishBroken
)

// finish is how the model says that it stopped.
type finish struct {
	reason string // as sent
	kind   finishKind
	cause  string // the reason that decided kind, which may be an upstream's
}

func classifyFinish(reason string) finishKind {
	switch reason = strings.ToLower(reason); reason {
	case "stop", "eos", "eos_token", "end_turn", "stop_sequence", "pause_turn",
		"tool_calls", "tool_use", "function_call", "completed", "compaction":
		return finishNormal
	case "length", "max_tokens", "max_output_tokens", "model_length", "model_context_window_exceeded",
		"max_messages", "continuation":
		return finishAtLimit
	case "content_filter", "content_filtered", "sensitive", "refusal", "guardrail_intervened", "safety",
		"recitation", "blocklist", "prohibited_content", "spii", "model_armor", "language", "escalation",
		"pup_limited_disabled", "image_safety", "image_prohibited_content", "image_recitation":
		return finishFiltered
	case "error", "abort", "aborted", "network_error", "repetition", "insufficient_system_resource",
		"other", "unexpected_tool_call", "too_many_tool_calls", "missing_thought_signature", "image_other", "no_image":
		return finishBroken
	}
	if strings.HasPrefix(reason, "malformed_") {
		return finishBroken
	}
	return finishUnknown
}

// finished notes a finish reason. Of several, the worst stands: a gateway may add
// a "stop" of its own after a failure.
func (f *facts) finished(reason []byte) {
	if len(reason) == 0 {
		return
	}
	s := string(reason)
	if kind := classifyFinish(s); kind > f.finish.kind {
		f.finish = finish{reason: s, kind: kind, cause: s}
	}
}

// finishedUpstream notes the reason that a gateway's upstream gave, if it is worse.
func (f *facts) finishedUpstream(reason []byte) {
	if len(reason) == 0 {
		return
	}
	s := string(reason)
	if kind := classifyFinish(s); kind > max(f.finish.kind, finishNormal) {
		f.finish.kind, f.finish.cause = kind, s
	}
}

// blocked notes that a filter refused the prompt.
func (f *facts) blocked(reason []byte) {
	if len(reason) > 0 {
		f.finish = finish{reason: string(reason), kind: finishFiltered, cause: string(reason)}
	}
}
