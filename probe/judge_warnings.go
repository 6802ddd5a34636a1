package probe

import (
	"github.com/llmcanary/llmcanary/probe/internal/answer"
	"github.com/llmcanary/llmcanary/probe/internal/wire"
)

// warnings lists the oddities of a success.
func (p *Prober) warnings(x *exchange) []Warning {
	f := &x.facts
	var found []Warning
	for _, row := range []struct {
		warning Warning
		applies bool
	}{
		{MissingDone, p.api.Terminal != "" && !f.Done},
		{MalformedEvent, x.stream.Malformed > 0},
		{UnknownFinishReason, f.Finish.Kind == wire.FinishUnknown},
		{WrongContentType, x.mediaType() != p.api.ContentType},
		{Buffered, isBuffered(f)},
		{ReasoningOnly, !f.HasAnswer()},
		{DegenerateOutput, answer.IsDegenerate(f.Output()) || !f.HasAnswer() && (answer.IsDegenerate(f.Reasoning) || answer.IsDegenerate(f.Content))},
		{LeakedMarkup, f.HasChannelMarkup()},
	} {
		if row.applies {
			found = append(found, row.warning)
		}
	}
	return found
}
