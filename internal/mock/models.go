package mock

import "strings"

// modelList returns the list that is served at path, if one is.
func modelList(path string, models []string) (object, bool) {
	each := func(describe func(model string) object) (list []object) {
		for _, model := range models {
			list = append(list, describe(model))
		}
		return list
	}
	switch {
	case strings.HasSuffix(path, "/api/tags"):
		return object{"models": each(func(m string) object { return object{"name": m, "model": m} })}, true
	case strings.HasSuffix(path, "/v1beta/models"):
		return object{"models": each(func(m string) object {
			return object{"name": "models/" + m, "supportedGenerationMethods": []string{"generateContent"}}
		})}, true
	case strings.HasSuffix(path, "/models"):
		// OpenAI and Anthropic share the path, so the list has the members of both.
		return object{"object": "list", "has_more": false, "data": each(func(m string) object {
			return object{"id": m, "object": "model", "owned_by": "llmcanary", "type": "model", "display_name": m}
		})}, true
	}
	return nil, false
}
