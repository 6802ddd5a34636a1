package probe

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"

	"github.com/valyala/fastjson"

	"github.com/llmcanary/llmcanary/internal/secret"
)

// These bound a model list. OpenRouter's, with all its details, fits many times over.
const (
	maxListPages     = 1000
	maxPageValues    = 1 << 19
	maxListNames     = 100_000
	maxListNameBytes = 8 << 20
)

// catalog is how an API lists its models.
type catalog struct {
	// url returns nil where the server behind that endpoint has no list.
	url func(endpoint url.URL) *url.URL
	// page returns one reply's names and the cursor of the next. ok says that v is a list.
	page func(v *fastjson.Value) (names []string, next string, ok bool)
	// cursor is the query parameter that asks for the next page.
	cursor string
}

// ListsModels reports whether [Prober.Models] can work for this API and URL.
func (p *Prober) ListsModels() bool {
	return p.api.catalog != nil && p.api.catalog.url(*p.endpoint) != nil
}

// Models returns the names in the server's model list, sorted, following its pages.
// It uses the target's credentials and transport, and ignores the target's model.
func (p *Prober) Models(ctx context.Context) ([]string, error) {
	if !p.ListsModels() {
		return nil, fmt.Errorf("%s has no model list at this url", p.api.name)
	}
	ctx, cancel := context.WithTimeout(ctx, p.target.Timeout)
	defer cancel()
	u := p.api.catalog.url(*p.endpoint)
	var all, cursors []string
	size := 0
	for len(cursors) < maxListPages {
		names, next, err := p.modelsPage(ctx, u)
		if err != nil {
			return nil, fmt.Errorf("GET %s: %w", secret.URL(u), err)
		}
		size += len(next)
		for _, name := range names {
			size += len(name)
		}
		if all = append(all, names...); len(all) > maxListNames || size > maxListNameBytes {
			return nil, fmt.Errorf("GET %s: the model list has over 100,000 names, or over 8 MiB of them", secret.URL(u))
		}
		if next == "" {
			slices.Sort(all)
			return slices.DeleteFunc(slices.Compact(all), func(name string) bool { return name == "" }), nil
		}
		if slices.Contains(cursors, next) {
			break
		}
		cursors = append(cursors, next)
		query := u.Query()
		query.Set(p.api.catalog.cursor, next)
		u.RawQuery = query.Encode()
	}
	return nil, fmt.Errorf("GET %s: the pages of the model list do not end", secret.URL(u))
}

func (p *Prober) modelsPage(ctx context.Context, u *url.URL) (names []string, next string, err error) {
	req, mask, err := p.newRequest(ctx, http.MethodGet, u, nil, "")
	defer func() {
		if err != nil {
			err = errors.New(mask.short(err.Error(), maxQuote))
		}
	}()
	if err != nil {
		return nil, "", err
	}
	response, err := p.target.Transport.RoundTrip(req)
	if err != nil {
		return nil, "", err
	}
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxBodyBytes))
	if err != nil {
		return nil, "", err
	}
	if response.StatusCode != http.StatusOK {
		return nil, "", fmt.Errorf("HTTP %d: %s", response.StatusCode, parseServerError(body).message)
	}
	if countValues(body) > maxPageValues {
		return nil, "", errors.New("the reply holds more than 524,288 JSON values")
	}
	v, _ := fastjson.ParseBytes(body) // what does not parse is no list
	names, next, ok := p.api.catalog.page(v)
	if !ok {
		return nil, "", errors.New("the reply is not a model list: " + gist(string(body)))
	}
	return names, next, nil
}

// pageOfIDs reads OpenAI's and Anthropic's list, or Together's bare array.
func pageOfIDs(v *fastjson.Value) (names []string, next string, ok bool) {
	list := v
	if v.Exists("data") {
		list = v.Get("data")
	}
	names = each(list.GetArray(), func(model *fastjson.Value) string { return text(model, "id") })
	if v.GetBool("has_more") && len(names) > 0 {
		if next = text(v, "last_id"); next == "" {
			next = names[len(names)-1]
		}
	}
	// Ollama writes an empty list as null.
	return names, next, has(list, fastjson.TypeArray) || v.Exists("data") && has(list, fastjson.TypeNull)
}
