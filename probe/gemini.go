package probe

import (
	"bytes"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/valyala/fastjson"
)

const geminiMethod = "streamGenerateContent"

func gemini() *api {
	return &api{
		name:        "gemini",
		endpoint:    geminiEndpoint,
		headers:     geminiHeaders,
		body:        geminiBody,
		contentType: eventStreamType,
		events:      sseEvents,
		decode:      decodeGemini,
		whole:       func(v *fastjson.Value) bool { return v.Exists("candidates") || v.Exists("0", "candidates") },
		catalog:     &catalog{url: geminiModelsURL, page: geminiModels, cursor: "pageToken"},
	}
}

func geminiEndpoint(base url.URL, model string) *url.URL {
	model = strings.TrimPrefix(model, "models/")
	p := basePath(&base)
	switch {
	case strings.HasSuffix(p, ":"+geminiMethod):
	case strings.HasSuffix(p, ":generateContent"): // its one event would pass for a stream, with TTFT at the end
		p = strings.TrimSuffix(p, "generateContent") + geminiMethod
	case isVertex(&base):
		p = vertexPath(p, "google", model, geminiMethod)
	default:
		if !slices.Contains([]string{"v1", "v1alpha", "v1beta"}, path.Base(p)) {
			p += "/v1beta"
		}
		p += "/models/" + url.PathEscape(model) + ":" + geminiMethod
	}
	if !base.Query().Has("alt") {
		base.RawQuery = strings.TrimPrefix(base.RawQuery+"&alt=sse", "&")
	}
	return withPath(base, p)
}

func geminiHeaders(h http.Header, endpoint *url.URL, key string) {
	// Vertex takes an access token as a bearer, and an API key, known by its prefix, as Gemini does.
	if isVertex(endpoint) && !strings.HasPrefix(key, "AIza") && !strings.HasPrefix(key, "AQ.") {
		bearer(h, endpoint, key)
	} else if key != "" {
		h.Set("X-Goog-Api-Key", key)
	}
}

func geminiBody(t *Target, _ *url.URL, messages []Message) object {
	system, messages := splitSystem(messages)
	body := object{
		"generationConfig": object{"maxOutputTokens": t.MaxTokens},
		"contents": each(messages, func(m Message) object {
			if m.Role == roleAssistant {
				m.Role = "model"
			}
			return object{"role": m.Role, "parts": []object{{"text": m.Content}}}
		}),
	}
	if system != "" {
		body["systemInstruction"] = object{"parts": []object{{"text": system}}}
	}
	if len(t.Tools) > 0 {
		declarations := each(t.Tools, func(tool Tool) object { return tool.declaration("parametersJsonSchema") })
		body["tools"] = []object{{"functionDeclarations": declarations}}
	}
	return body
}

func decodeGemini(f *facts, _ string, v *fastjson.Value) bool {
	candidates, counts, feedback := v.Get("candidates"), v.Get("usageMetadata"), v.Get("promptFeedback")
	f.named(v.GetStringBytes("modelVersion"))
	if reason := feedback.GetStringBytes("blockReason"); !bytes.HasSuffix(reason, []byte("_UNSPECIFIED")) {
		f.blocked(reason)
	}
	for _, part := range candidates.GetArray("0", "content", "parts") {
		if call := part.Get("functionCall"); call != nil {
			f.calledWhole(call.GetStringBytes("name"), arguments(call.Get("args")))
		} else if part.GetBool("thought") {
			f.summarised(part.GetStringBytes("text"))
		} else {
			f.said(part.GetStringBytes("text"))
		}
	}
	if reason := candidates.GetStringBytes("0", "finishReason"); string(reason) != "FINISH_REASON_UNSPECIFIED" {
		f.finished(reason)
	}
	thoughts := optionalCount(counts, "thoughtsTokenCount")
	f.used(usage{
		input:     count(counts, "promptTokenCount") + count(counts, "toolUsePromptTokenCount"),
		output:    count(counts, "candidatesTokenCount") + thoughts.n,
		cached:    optionalCount(counts, "cachedContentTokenCount"),
		reasoning: thoughts,
	})
	return candidates != nil || counts != nil || feedback != nil
}

func geminiModelsURL(endpoint url.URL) *url.URL {
	if isVertex(&endpoint) {
		return nil
	}
	query := endpoint.Query()
	query.Del("alt")
	endpoint.RawQuery = query.Encode()
	return withPath(endpoint, path.Dir(basePath(&endpoint)))
}

func geminiModels(v *fastjson.Value) (names []string, next string, ok bool) {
	for _, model := range v.GetArray("models") {
		methods := model.GetArray("supportedGenerationMethods")
		if len(methods) == 0 || slices.ContainsFunc(methods, func(m *fastjson.Value) bool { return text(m) == "generateContent" }) {
			names = append(names, strings.TrimPrefix(text(model, "name"), "models/"))
		}
	}
	return names, text(v, "nextPageToken"), v.Exists("models")
}
