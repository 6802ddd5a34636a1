package mock

import (
	"encoding/json"
	"regexp"

	"github.com/llmcanary/llmcanary/internal/scenario"
)

// api writes the parts of an answer in one protocol. The faults put them together.
type api interface {
	contentType() string
	requestIDHeader() string
	// streamsByDefault reports whether a request without "stream" gets a stream.
	streamsByDefault() bool

	open(r *reply) string         // what precedes the first token
	token(r *reply, i int) string // r.tokens[i]
	finish(r *reply) string       // the finish reason, the usage and the terminal event
	fail(r *reply, message string) string
	refuse(status int, message string) scenario.Scenario
}

// A path may have any prefix, as behind a gateway or on Azure and Vertex.
var routes = []struct {
	path *regexp.Regexp // its group, if any, is the model
	api  api
}{
	{regexp.MustCompile(`/chat/completions$`), openAIChat{}},
	{regexp.MustCompile(`/completions$`), openAICompletions{}},
	{regexp.MustCompile(`/responses$`), openAIResponses{}},
	{regexp.MustCompile(`/messages$`), anthropic{}},
	{regexp.MustCompile(`/publishers/anthropic/models/(.+):streamRawPredict$`), anthropic{}},
	{regexp.MustCompile(`/models/(.+):streamGenerateContent$`), gemini{}},
	{regexp.MustCompile(`/api/chat$`), ollama{}},
	{regexp.MustCompile(`/model/(.+)/converse-stream$`), bedrock{}},
}

// route returns the API served at path, or nil, and the model if path names one.
func route(path string) (_ api, model string) {
	for _, r := range routes {
		if match := r.path.FindStringSubmatch(path); len(match) > 1 {
			return r.api, match[1]
		} else if match != nil {
			return r.api, ""
		}
	}
	return nil, ""
}

// object is a JSON object.
type object map[string]any

func (o object) String() string {
	data, err := json.Marshal(o)
	if err != nil {
		panic(err) // the package only builds objects that encode
	}
	return string(data)
}

// data is o as a server-sent event without a type.
func (o object) data() string { return "data: " + o.String() + "\n\n" }

// event is o as a server-sent event whose type is also its "type" member.
func (o object) event(name string) string {
	o["type"] = name
	return "event: " + name + "\n" + o.data()
}
