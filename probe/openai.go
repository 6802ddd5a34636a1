package probe

import (
	"cmp"
	"net/http"
	"net/url"
	"strings"

	"github.com/valyala/fastjson"
)

// This file holds what OpenAI's three APIs, and the servers that copy them, share.

const openAIDone = "[DONE]"

func openAIEndpoint(suffix string) func(url.URL, string) *url.URL {
	return func(base url.URL, model string) *url.URL {
		path := basePath(&base)
		switch {
		case strings.HasSuffix(path, suffix):
			return withPath(base, path)
		case isAzureHost(&base) && (path == "" || path == "/openai"):
			path = azurePath(base.Query().Get("api-version"), model, suffix)
		case path == "" && under(&base, "api.groq.com"):
			path = "/openai/v1"
		case path == "" && under(&base, "openrouter.ai"):
			path = "/api/v1"
		case path == "":
			path = "/v1"
		}
		return withPath(base, path+suffix)
	}
}

// azurePath follows Azure's clients: a dated API version goes with the older paths.
func azurePath(version, model, suffix string) string {
	switch {
	case !strings.HasPrefix(version, "20"):
		return "/openai/v1"
	case suffix == "/responses":
		return "/openai"
	}
	return "/openai/deployments/" + url.PathEscape(model)
}

func openAIHeaders(h http.Header, endpoint *url.URL, key string) {
	// Azure takes a key as api-key, and an Entra ID token, which is a JWT, as a bearer.
	if key != "" && isAzure(endpoint) && !strings.HasPrefix(key, "eyJ") {
		h.Set("Api-Key", key)
		return
	}
	bearer(h, endpoint, key)
}

func openAICatalog(suffix string) *catalog {
	return &catalog{
		url: func(endpoint url.URL) *url.URL {
			if strings.Contains(endpoint.Path, "/deployments/") || isVertex(&endpoint) {
				return nil
			}
			return withPath(endpoint, strings.TrimSuffix(basePath(&endpoint), suffix)+"/models")
		},
		page:   pageOfIDs,
		cursor: "after",
	}
}

// decodeChunk notes what chat and completions chunks have in common. It returns
// the first choice, which is nil in a usage chunk.
func decodeChunk(f *facts, v *fastjson.Value) (choice *fastjson.Value, ok bool) {
	choices, usage := v.Get("choices"), v.Get("usage")
	if choices == nil && (usage == nil || v.Exists("type")) {
		return nil, false
	}
	f.named(v.GetStringBytes("model"))
	if list := choices.GetArray(); len(list) > 0 {
		choice = list[0]
		f.finished(choice.GetStringBytes("finish_reason"))
		f.finishedUpstream(choice.GetStringBytes("native_finish_reason")) // OpenRouter
		if e, failed := errorIn(choice); failed {                         // OpenRouter
			f.failed(e)
		}
	}
	if e, failed := errorIn(v.Get("x_groq")); failed {
		f.failed(e)
	}
	// Groq reports usage under x_groq, and Moonshot inside the choice.
	for _, u := range [...]*fastjson.Value{usage, v.Get("x_groq", "usage"), choice.Get("usage")} {
		if has(u, fastjson.TypeObject) {
			f.used(chunkUsage(u, f.model))
			break
		}
	}
	return choice, true
}

func chunkUsage(v *fastjson.Value, model string) usage {
	u := usage{
		input:  count(v, "prompt_tokens"),
		output: count(v, "completion_tokens"),
		// DeepSeek and SGLang have keys of their own.
		cached:    cmp.Or(optionalCount(v, "prompt_tokens_details", "cached_tokens"), optionalCount(v, "prompt_cache_hit_tokens")),
		reasoning: cmp.Or(optionalCount(v, "completion_tokens_details", "reasoning_tokens"), optionalCount(v, "reasoning_tokens")),
	}
	rest := count(v, "total_tokens") - u.input - u.output
	// Gemini's thoughts may show only in the total. From other servers, the rest could be anything.
	if !u.reasoning.known && rest > 0 && u.input > 0 && strings.Contains(model, "gemini") {
		u.reasoning = optional{n: rest, known: true}
	}
	// xAI leaves reasoning out of completion_tokens too.
	if u.reasoning.n > u.output || u.reasoning.n == rest {
		u.output += u.reasoning.n
	}
	return u
}
