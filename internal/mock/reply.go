package mock

import (
	"crypto/rand"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/llmcanary/llmcanary/internal/scenario"
)

// kind is what the tokens of a reply are.
type kind int

const (
	text kind = iota
	reasoning
	toolCall // one token: the arguments, whole
)

// stop is why a reply ends.
type stop int

const (
	stopNatural stop = iota
	stopLimit
	stopFilter
	stopTool
)

// reply is one answer, before it is put in the words of its API.
type reply struct {
	api       api
	id, model string
	created   time.Time
	ttft, itl time.Duration

	kind        kind
	tokens      []string
	tool        string
	stop        stop
	inputTokens int

	length       int  // of a text answer, within the request's limit
	emptyContent bool // openai-chat opens with "content": ""
	includeUsage bool // the request has OpenAI's stream_options.include_usage
	sequence     int  // the number of events written, for the API that counts them
}

// newReply returns the healthy answer to a request.
func (s *server) newReply(a api, req request, model string) *reply {
	r := &reply{
		api: a, id: rand.Text(), model: model, created: time.Now(), ttft: s.TTFT, itl: s.ITL,
		inputTokens: max(1, (req.promptBytes+3)/4), length: s.Tokens,
		emptyContent: s.EmitEmptyChatContent, includeUsage: req.StreamOptions.IncludeUsage,
	}
	if limit := req.limit(); limit > 0 && limit < r.length {
		r.length, r.stop = limit, stopLimit
	}
	r.tokens = count(r.length)
	if req.asksForCount && r.stop == stopNatural && r.length < DefaultTokens {
		r.tokens[r.length-1] += " … 20" // or a healthy answer would look cut short
	}
	if r.tool = req.tool(); r.tool != "" {
		r.kind, r.tokens, r.stop = toolCall, []string{"{}"}, stopTool
	}
	return r
}

// count returns the tokens of "1 2 3 ... n".
func count(n int) []string {
	tokens := []string{"1"}
	for i := 2; i <= n; i++ {
		tokens = append(tokens, " "+strconv.Itoa(i))
	}
	return tokens
}

func (r *reply) output() string { return strings.Join(r.tokens, "") }

func (r *reply) reasoningTokens() int {
	if r.kind == reasoning {
		return len(r.tokens)
	}
	return 0
}

// stream scripts the opening and the first n tokens.
func (r *reply) stream(n int) scenario.Scenario {
	s := whole(http.StatusOK, r.api.contentType(), r.api.open(r))
	wait := r.ttft
	for i := range n {
		s.Steps = append(s.Steps, scenario.Step{WaitMS: milliseconds(wait), Send: r.api.token(r, i)})
		wait = r.itl
	}
	return s
}

// complete scripts the stream to its proper end.
func (r *reply) complete() scenario.Scenario {
	s := r.stream(len(r.tokens))
	s.Steps = append(s.Steps, scenario.Step{Send: r.api.finish(r)})
	return s
}

// half scripts a stream that ends early: after half its tokens, and at least one.
func (r *reply) half(end string) scenario.Scenario {
	s := r.stream((len(r.tokens) + 1) / 2)
	s.End = end
	return s
}

// whole scripts a response that is sent at once.
func whole(status int, contentType, body string) scenario.Scenario {
	return scenario.Scenario{
		Status:  &status,
		Headers: map[string]string{"Content-Type": contentType},
		Steps:   []scenario.Step{{Send: body}},
	}
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
