package config

import (
	"cmp"
	"net/url"
	"os"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
)

var (
	awsRegion   = regexp.MustCompile(`^[a-z]{2}(-[a-z]+)+-\d+$`)
	bedrockHost = regexp.MustCompile(`^bedrock-runtime(-fips)?\.[a-z]{2}(-[a-z]+)+-\d+\.amazonaws\.com$`)
)

// vendor is where an API is hosted, and the variables that usually hold its key.
type vendor struct {
	url  string
	keys []string
}

func vendorOf(t *Target) vendor {
	switch t.API {
	case "openai-chat", "openai-completions", "openai-responses":
		return vendor{"https://api.openai.com", []string{"OPENAI_API_KEY"}}
	case "anthropic":
		return vendor{"https://api.anthropic.com", []string{"ANTHROPIC_API_KEY"}}
	case "gemini":
		return vendor{"https://generativelanguage.googleapis.com", []string{"GOOGLE_API_KEY", "GEMINI_API_KEY"}}
	case "ollama":
		return vendor{url: "http://localhost:11434"}
	case "bedrock":
		v := vendor{keys: []string{"AWS_BEARER_TOKEN_BEDROCK"}}
		if region := cmp.Or(t.access.options.Auth.Region, os.Getenv("AWS_REGION"), os.Getenv("AWS_DEFAULT_REGION")); awsRegion.MatchString(region) {
			v.url = "https://bedrock-runtime." + region + ".amazonaws.com"
		}
		return v
	}
	return vendor{}
}

// hosts reports whether a URL is the vendor's own, over TLS.
func (v vendor) hosts(api, raw string) bool {
	u, err := url.Parse(raw)
	if err != nil || u.Scheme != "https" || cmp.Or(u.Port(), "443") != "443" {
		return false
	}
	if api == "bedrock" {
		return bedrockHost.MatchString(hostOf(u))
	}
	return "https://"+hostOf(u) == v.url
}

// useVendor fills in the URL of a hosted API, and its key from the vendor's usual
// variable. That key goes to no other host.
func (l *loader) useVendor(n *yaml.Node, t *Target) {
	if t.Template != nil && t.Template.takesHosts {
		return
	}
	v, implied := vendorOf(t), child(n, "url") == nil
	if implied {
		if t.URL = v.url; t.API == "bedrock" && v.url == "" {
			l.report(n.Line, "url", "is required, unless auth.region or AWS_REGION names a region")
		} else if kind := t.access.options.Auth.Type; kind == "google" || kind == "entra" {
			l.report(n.Line, "url", "is required with auth type %s", kind)
		}
		t.URL = cmp.Or(t.URL, "https://"+placeholder) // the cause is reported; a second mistake would only confuse
	}
	if !v.hosts(t.API, t.URL) || hasOwnKey(n, t) {
		return
	}
	for _, name := range v.keys {
		if t.APIKey = os.Getenv(name); t.APIKey != "" {
			return
		}
	}
	switch {
	case t.API == "bedrock":
		l.report(n.Line, "auth", "Bedrock needs credentials: set auth: {type: aws}, api_key or %s", v.keys[0])
	case implied:
		l.report(n.Line, "url", "is not set: give your server's URL, or set %s to probe %s", strings.Join(v.keys, " or "), v.url)
	default:
		l.report(lineOf(n, "url"), "api_key", "%s needs a key: set api_key or %s", v.url, strings.Join(v.keys, " or "))
	}
}

func hasOwnKey(n *yaml.Node, t *Target) bool {
	for name := range t.Headers {
		if name = strings.ToLower(name); name == "authorization" || strings.HasSuffix(name, "api-key") {
			return true
		}
	}
	u, _ := url.Parse(t.URL) // the vendor's own, so it parses
	return child(n, "api_key") != nil || child(n, "api_key_file") != nil || t.access.authorizes() || u.Query().Has("key")
}
