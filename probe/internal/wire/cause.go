package wire

import (
	"regexp"
	"strings"
)

// Cause is what a server's error is about.
type Cause int

// The causes that have an outcome of their own.
const (
	CauseOther Cause = iota
	CauseBilling
	CauseKey
	CauseModeration
	CauseCapacity
)

// Every vendor has its own codes, so errors are sorted by their words. No single word
// such as "quota" or "billing" is enough: rate limits use those to sell a higher tier.
var (
	billingWords = anyPhrase(
		`(insufficient|not enough|no|out of|negative|exhausted|used all|not have (any|enough)|t have (any|enough))( \w+){0,2} (balance|credits?|funds)`,
		`(balance|credits?|funds)( \w+){0,3} (insufficient|too low|exhausted|depleted|not enough|used up|expired|r[au]n out)`,
		`credit balance|insufficient (\w+ )?quota|payment required|arrear\w+|overdue|past due|unpaid`,
		`(spend|spending|billing|budget|credit|monthly usage|api usage|organization usage) (hard )?(limit|cap)s?`,
		`budget (\w+ ){0,2}(exceeded|exhausted)|(exceeded|over) (\w+ ){0,2}budget`,
		`billing (error|issue)|billing( \w+){0,4} (disabled|closed|inactive|not (active|enabled))|requires billing`,
		`blocked api access`,           // Groq
		`exceeded current quota error`, // Moonshot
	)
	keyWords = anyPhrase(
		`(invalid|incorrect|wrong|bad|expired|revoked|missing|no) (\w+ )?(api ?key|(access|auth|bearer) token|credentials)`,
		`(api ?key|(access|auth|bearer|security) token)( \w+){0,5} (invalid|not valid|incorrect|expired|revoked|disabled|missing|not found)`,
		`authentication (error|fail\w+)|invalid authentication|unauthenticated`,
	)
	// In a message, these could be about a file or a tokenizer.
	keyCodes        = anyPhrase(`unauthori[sz]ed|permission (error|denied)|access denied|(invalid|expired) token|token expired`)
	moderationWords = anyPhrase(
		`content (filter\w*|moderation|safety|exists risk)|(content|content management|safety|guardrail) polic(y|ies)|violat\w+( \w+){0,2} usage (polic(y|ies)|guidelines)`,
		`(input|prompt|content|message|output|response)( \w+){0,2} flagged|moderation blocked|safety (system|filter|reasons)`,
		`(blocked|flagged|rejected) by( \w+){0,2} (moderation|guardrails?|safety)`,
		`(inappropriate|sensitive|unsafe|prohibited|harmful) (content|words)`,
		`data inspection failed`, // Alibaba
	)
	capacityWords = anyPhrase(
		`overloaded|(over|at|no|insufficient|out of|not enough) (\w+ )?capacity|capacity (exceeded|exhausted|reached)`,
		`(server|service|model|engine|system)s? (is |are )?(too |currently )?busy|high demand`,
	)

	// notAboutTheAccount holds phrases that only look like those above.
	notAboutTheAccount = anyPhrase(`(thinking|reasoning|tokens?|context|cache|retry|time|memory|latency|error) (budget|capacity)|load balanc\w+`)
	// A filter that is down, or a parameter that is refused, has judged no prompt.
	notAJudgement = anyPhrase(`unavailable|timed? ?out|filter error|(unknown|unrecognized|unsupported) (\w+ )?(parameter|argument|field|name)`)
	// Validation errors quote the request, whose prompt may say anything.
	quotedRequest = regexp.MustCompile(`(?s)(["']input["']:|input_value=).*`)
)

// Cause sorts the error by its codes and its message.
func (e ServerError) Cause() Cause {
	// The semicolons keep a phrase from running from one field into the next.
	codes := plainWords(e.Code) + "; " + plainWords(e.Kind) + "; " + plainWords(e.innerCodes)
	message := quotedRequest.ReplaceAllString(e.Message[:min(len(e.Message), maxWordsRead)], "")
	said := notAboutTheAccount.ReplaceAllString(codes+"; "+plainWords(message), ";")
	switch {
	case e.Code == "402", billingWords.MatchString(said), strings.Contains(said, "余额不足"), strings.Contains(said, "欠费"): // Zhipu
		return CauseBilling
	case e.Code == "401", keyWords.MatchString(said):
		return CauseKey
	case moderationWords.MatchString(said) && !notAJudgement.MatchString(said):
		return CauseModeration
	case keyCodes.MatchString(codes):
		return CauseKey
	case capacityWords.MatchString(said):
		return CauseCapacity
	}
	return CauseOther
}
