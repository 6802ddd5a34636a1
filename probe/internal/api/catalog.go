package api

import (
	"net/url"

	"github.com/valyala/fastjson"

	"github.com/llmcanary/llmcanary/probe/internal/wire"
)

// Catalog is how an API lists its models.
type Catalog struct {
	// URL returns nil where the server behind that endpoint has no list.
	URL func(endpoint url.URL) *url.URL
	// Page returns one reply's names and the cursor of the next. ok says that v is a list.
	Page func(v *fastjson.Value) (names []string, next string, ok bool)
	// Cursor is the query parameter that asks for the next page.
	Cursor string
}

// pageOfIDs reads OpenAI's and Anthropic's list, or Together's bare array.
func pageOfIDs(v *fastjson.Value) (names []string, next string, ok bool) {
	list := v
	if v.Exists("data") {
		list = v.Get("data")
	}
	names = each(list.GetArray(), func(model *fastjson.Value) string { return wire.Text(model, "id") })
	if v.GetBool("has_more") && len(names) > 0 {
		if next = wire.Text(v, "last_id"); next == "" {
			next = names[len(names)-1]
		}
	}
	// Ollama writes an empty list as null.
	return names, next, wire.Has(list, fastjson.TypeArray) || v.Exists("data") && wire.Has(list, fastjson.TypeNull)
}
