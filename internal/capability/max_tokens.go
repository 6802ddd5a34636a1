package capability

import (
	"regexp"
	"strconv"
	"strings"
)

// hasLimit finds the limit in a request, under any API's key.
var hasLimit = regexp.MustCompile(`(?i)(tokens|predict)":` + strconv.Itoa(leastRoom) + `\b`)

func maxTokens(r *round) *finding {
	const limit = leastRoom
	q := asking("Entry " + number() + ". Count from 1 to 100.")
	q.MaxTokens = limit
	a, trouble := r.ask(q)
	// A word or a number is at least a token. Usage proves nothing: it may be a gateway's
	// estimate, or hold hidden reasoning, on which some servers set no limit.
	words := len(strings.FieldsFunc(a.Message.Content, isPunctuation))
	switch {
	case trouble != nil:
		return trouble
	case !hasLimit.MatchString(a.Result.Request.Body):
		return found(unclear, "no limit is sent, since extra_body takes it out")
	case words > limit*3/2:
		return found(faultIf(says(a, "12345678910")), "asked for at most %d tokens, and got %d or more", limit, words)
	case a.AtLimit:
		return found(pass, "the answer ends at the limit of %d tokens", limit)
	}
	return missed(a, "an answer that reaches the limit")
}
