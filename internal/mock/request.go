package mock

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
)

const maxRequestBytes = 64 << 20

type named struct{ Name string }

// request holds what the answer depends on. No two APIs use a key in different ways.
type request struct {
	Model         string
	Stream        bool
	StreamOptions struct {
		IncludeUsage bool `json:"include_usage"`
	} `json:"stream_options"`

	MaxTokens           int `json:"max_tokens"`
	MaxCompletionTokens int `json:"max_completion_tokens"`
	MaxOutputTokens     int `json:"max_output_tokens"`
	GenerationConfig    struct{ MaxOutputTokens int }
	InferenceConfig     struct{ MaxTokens int }
	Options             struct {
		NumPredict int `json:"num_predict"`
	}

	Tools []struct {
		named
		Function             named
		FunctionDeclarations []named
	}
	ToolConfig struct{ Tools []struct{ ToolSpec named } }

	Input          json.RawMessage // messages in openai-responses, else what to embed
	Dimensions     int
	EncodingFormat string `json:"encoding_format"`
	Query          string
	Documents      json.RawMessage
	TopN           int `json:"top_n"`

	texts        []string // what to embed or to rank
	promptBytes  int
	asksForCount bool // the prompt is llmcanary's default one
}

func readRequest(body io.Reader, route *route) (request, error) {
	data, err := io.ReadAll(body)
	if err != nil {
		return request{}, fmt.Errorf("reading the request: %w", err)
	}
	var tree map[string]any
	if err := json.Unmarshal(data, &tree); err != nil {
		return request{}, fmt.Errorf("the request is not a JSON object: %w", err)
	}
	r := request{Stream: route.streams, promptBytes: promptBytes("", tree), asksForCount: bytes.Contains(data, []byte("Count from 1 to 20"))}
	if err := json.Unmarshal(data, &r); err != nil {
		return request{}, fmt.Errorf("the request has a value of the wrong type: %w", err)
	}
	switch route.api.(type) {
	case embeddings:
		err = r.readInput()
	case rerank:
		err = r.readDocuments()
	}
	return r, err
}

// promptBytes measures the text alone, so a prompt costs the same from any client in any API.
func promptBytes(key string, value any) (n int) {
	switch value := value.(type) {
	case string:
		if slices.Contains([]string{"content", "text", "prompt", "input", "system", "instructions", "query", "documents"}, key) {
			return len(value)
		}
	case []any:
		for _, item := range value {
			n += promptBytes(key, item)
		}
	case map[string]any:
		for key, item := range value {
			n += promptBytes(key, item)
		}
	}
	return n
}

// limit is the most tokens that the client wants, or 0.
func (r request) limit() int {
	return max(0, r.MaxTokens, r.MaxCompletionTokens, r.MaxOutputTokens,
		r.GenerationConfig.MaxOutputTokens, r.InferenceConfig.MaxTokens, r.Options.NumPredict)
}

// tool is the name of the first tool on offer, or "".
func (r request) tool() string {
	switch {
	case len(r.ToolConfig.Tools) > 0:
		return r.ToolConfig.Tools[0].ToolSpec.Name
	case len(r.Tools) == 0:
		return ""
	case len(r.Tools[0].FunctionDeclarations) > 0:
		return r.Tools[0].FunctionDeclarations[0].Name
	}
	return cmp.Or(r.Tools[0].Name, r.Tools[0].Function.Name)
}
