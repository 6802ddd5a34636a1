package capability

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/llmcanary/llmcanary/internal/text"
)

// finding is what one try of a capability showed.
type finding struct {
	kind   kind
	reason string
}

type kind int

const (
	pass    kind = iota
	fault        // no model could have caused it
	suspect      // servers cause it, and a weak model does now and then
	miss         // the answer is wrong, as a weak model's would be
	refused      // the server says no, or does it in another way
	absent       // the server reports none of it, which may be chance
	unclear      // the model ran out of tokens, or fails the control too
	outage       // the server fails whatever it is asked
)

func found(k kind, format string, args ...any) *finding {
	return &finding{k, text.Line(fmt.Sprintf(format, args...))}
}

// faultIf is for an answer that no model could give. One that is not to the point may be a proxy's passing apology.
func faultIf(toThePoint bool) kind {
	if toThePoint {
		return fault
	}
	return suspect
}

// quote shortens a model's words for a reason.
func quote(s string) string {
	const maxQuote = 80
	return strconv.Quote(text.Clip(strings.Join(strings.Fields(s), " "), maxQuote))
}
