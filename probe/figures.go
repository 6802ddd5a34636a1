package probe

import "time"

const (
	sourceUsage  = "usage"
	sourceChunks = "chunks"
)

// outputTokens prefers the server's count, unless it claims none.
func (f *facts) outputTokens() (n int, source string) {
	if f.usage.output > 0 {
		return f.usage.output, sourceUsage
	}
	return len(f.tokens), sourceChunks
}

func (f *facts) ttft(allowEmpty bool) *float64 {
	first := timeOfFirst(f.tokens)
	if allowEmpty && f.firstEmpty != nil && (first == nil || f.firstEmpty.Seconds() < *first) {
		return new(f.firstEmpty.Seconds())
	}
	return first
}

func (f *facts) ttfo() *float64 {
	if !f.answered() && f.showedReasoning() {
		return nil // the whitespace that follows reasoning is no output
	}
	return timeOfFirst(f.outputEvents())
}

func timeOfFirst(events []tokenEvent) *float64 {
	if len(events) == 0 {
		return nil
	}
	return new(events[0].at.Seconds())
}

func (f *facts) itl() []float64 {
	if len(f.tokens) < 2 {
		return nil
	}
	gaps := make([]float64, len(f.tokens)-1)
	for i := range gaps {
		gaps[i] = (f.tokens[i+1].at - f.tokens[i].at).Seconds()
	}
	return gaps
}

// tpot divides the time between the first and the last token by the tokens made in it.
func (f *facts) tpot() *float64 {
	events, unseen := f.tokens, 0
	tokens, source := f.outputTokens()
	// A token is at least a byte, so fewer bytes than tokens is a summary.
	if reasoning := f.usage.reasoning.n; source == sourceUsage && reasoning > f.reasoningBytes+f.outputStart() {
		events, unseen = f.outputEvents(), reasoning
	} else if source == sourceUsage && f.hidReasoning() {
		return nil // uncounted reasoning would flatter it
	}
	if len(events) < 2 {
		return nil
	}
	tokens -= unseen
	// A running total shows how many tokens the first event bundled.
	if bundled := int(events[0].total) - unseen; bundled > 1 && bundled < tokens {
		tokens -= bundled
	} else {
		tokens--
	}
	if tokens < 1 {
		return nil
	}
	return new((events[len(events)-1].at - events[0].at).Seconds() / float64(tokens))
}

// buffered reports whether the tokens came in clumps, faster than a model makes them.
func (f *facts) buffered() bool {
	const minEvents, instant = 16, 100 * time.Microsecond
	if len(f.tokens) < minEvents {
		return false
	}
	short := 0
	for i, event := range f.tokens[1:] {
		if event.at-f.tokens[i].at < instant {
			short++
		}
	}
	return 5*short >= 4*(len(f.tokens)-1)
}
