package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/kingpin/v2"
	"go.yaml.in/yaml/v3"

	"github.com/llmcanary/llmcanary/probe"
)

// targetFlags gathers flags as config keys, so that package config alone knows
// their defaults and their limits.
type targetFlags struct {
	values map[string]any
	given  []string
}

func addTargetFlags(cmd *kingpin.CmdClause) *targetFlags {
	t := &targetFlags{values: map[string]any{}}
	for _, f := range []keyFlag{
		{name: "url", hint: "URL", help: "The base URL or the full endpoint. Optional for a hosted API."},
		{name: "model", hint: "NAME", help: "The model to ask."},
		{name: "api", hint: "API", help: "One of " + strings.Join(probe.APIs(), ", ") + ". Default: openai-chat."},
		{name: "name", hint: "NAME", help: "The target's name in the report. Default: the model."},
		{name: "connection", hint: "MODE", help: "fresh (the default) or reuse."},

		{name: "api-key-env", key: "api_key", hint: "NAME", parse: keyFromEnv, help: "The environment variable that holds the key."},
		{name: "api-key-file", hint: "FILE", help: "The file that holds the key."},
		{name: "api-key-header", hint: "NAME", help: "The header for the key, if not the API's usual one."},
		{name: "auth", key: "auth.type", hint: "CLOUD", help: "Use the default credentials of aws, google or entra."},
		{name: "auth.region", hint: "REGION", help: "The AWS region."},
		{name: "auth.profile", hint: "NAME", help: "The AWS profile."},

		{name: "prompt", hint: "TEXT", help: "What to ask. {{nonce}} is new at each probe."},
		{name: "system", hint: "TEXT", help: "A system message."},
		{name: "turn", key: "turns", hint: "TEXT", repeats: true, parse: appendText, help: "One message of a conversation."},
		{name: "max-tokens", hint: "N", help: "The limit on the answer."},
		{name: "input-tokens", hint: "N", help: "Pad the prompt to about this size."},
		{name: "cache", hint: "MODE", help: "bust or allow the server's prefix cache."},
		{name: "extra-body", hint: "JSON", parse: jsonObject, help: "Merged into the request. null removes a key."},
		{name: "header", key: "headers", hint: "HEADER", repeats: true, parse: addHeader, help: "A request header, as 'X-Team: search'."},

		{name: "timeout", hint: "TIME", help: "For the whole request. Default: 60s."},
		{name: "first-token-timeout", hint: "TIME", help: "Default: 30s."},
		{name: "stall-timeout", hint: "TIME", help: "Between tokens. Default: 15s."},
		{name: "allow-empty-content", help: "Let an empty chat delta set TTFT."},
		{name: "allow-missing-finish-reason", help: "Accept [DONE] alone as the end."},

		{name: "expect.contains", hint: "TEXT", repeats: true, parse: appendText, help: "The answer must hold this."},
		{name: "expect.not-contains", hint: "TEXT", repeats: true, parse: appendText, help: "The answer must not."},
		{name: "expect.regex", hint: "RE2", help: "The answer must match this."},
		{name: "expect.min-output-tokens", hint: "N", help: "The answer must be this long."},
		{name: "expect.model", hint: "NAME", help: "The server must name this model."},
		{name: "expect.finish-reason", hint: "WORD", repeats: true, parse: appendText, help: "An accepted finish reason."},
		{name: "expect.json", help: "The answer must be JSON."},

		{name: "slo.ttft", hint: "TIME", help: "Fail if the first token takes longer."},
		{name: "slo.ttfo", hint: "TIME", help: "Fail if the first token after any reasoning takes longer."},
		{name: "slo.e2el", hint: "TIME", help: "Fail if the whole answer takes longer."},
		{name: "slo.tpot", hint: "TIME", help: "Fail if the time per output token is longer."},

		{name: "tls.ca-file", key: "http_client.tls_config.ca_file", hint: "FILE", help: "The CA to trust."},
		{name: "tls.cert-file", key: "http_client.tls_config.cert_file", hint: "FILE", help: "The client's certificate."},
		{name: "tls.key-file", key: "http_client.tls_config.key_file", hint: "FILE", help: "The client's private key."},
		{name: "tls.insecure-skip-verify", key: "http_client.tls_config.insecure_skip_verify", help: "Trust any server."},
	} {
		f.target = t
		if f.key == "" {
			f.key = strings.ReplaceAll(f.name, "-", "_")
		}
		if f.repeats {
			f.help += " Repeatable."
		}
		cmd.Flag(f.name, f.help).PlaceHolder(f.hint).SetValue(&f)
	}
	return t
}

// keyFlag is a [kingpin.Value] that sets one config key.
type keyFlag struct {
	name, help string
	key        string // a dotted path; default: the name, with _ for -
	hint       string // stands for the value in the help; empty for a switch
	repeats    bool
	parse      func(text string, sofar any) (any, error) // default: the text as it is
	target     *targetFlags
}

func (f *keyFlag) String() string     { return "" }
func (f *keyFlag) IsBoolFlag() bool   { return f.hint == "" }
func (f *keyFlag) IsCumulative() bool { return f.repeats }

func (f *keyFlag) Set(text string) (err error) {
	// With an unset variable, --url "$URL" must not fall back to a vendor's host.
	if text == "" {
		return fmt.Errorf("--%s is empty", f.name)
	}
	if name := "--" + f.name; !slices.Contains(f.target.given, name) {
		f.target.given = append(f.target.given, name)
	}
	parent, path := f.target.values, strings.Split(f.key, ".")
	for ; len(path) > 1; path = path[1:] {
		child, ok := parent[path[0]].(map[string]any)
		if !ok {
			child = map[string]any{}
		}
		parent[path[0]], parent = child, child
	}
	switch key := path[0]; {
	case f.IsBoolFlag():
		parent[key], err = strconv.ParseBool(text)
	case f.parse != nil:
		parent[key], err = f.parse(text, parent[key])
	default:
		parent[key] = text
	}
	return err
}

func appendText(text string, sofar any) (any, error) {
	list, _ := sofar.([]string)
	return append(list, text), nil
}

// addHeader does not quote a wrong header, which may hold a secret.
func addHeader(text string, sofar any) (any, error) {
	headers, ok := sofar.(map[string]string)
	if !ok {
		headers = map[string]string{}
	}
	name, value, ok := strings.Cut(text, ":")
	if !ok {
		return nil, errors.New("--header must be written as 'Name: value'")
	}
	name = http.CanonicalHeaderKey(strings.TrimSpace(name))
	if _, repeated := headers[name]; repeated {
		return nil, errors.New("--header names one header twice: join the values with a comma")
	}
	headers[name] = strings.TrimSpace(value)
	return headers, nil
}

func keyFromEnv(name string, _ any) (any, error) {
	if key := os.Getenv(name); strings.TrimSpace(key) != "" {
		return key, nil
	}
	// One $ too many makes name the key itself.
	if regexp.MustCompile(`^[A-Z_]+[A-Z0-9]{0,3}(_[A-Z0-9]+)*$`).MatchString(name) {
		return nil, fmt.Errorf("--api-key-env: the variable %s is not set, or is empty", name)
	}
	return nil, errors.New("--api-key-env: no variable of that name is set; give the name, without $, and not the key")
}

func jsonObject(text string, _ any) (any, error) {
	var object map[string]any
	// The YAML decoder keeps a whole number whole, where JSON's makes it a float.
	if !json.Valid([]byte(text)) || yaml.Unmarshal([]byte(text), &object) != nil {
		return nil, errors.New(`--extra-body must be a JSON object, such as '{"top_k": 1}'`)
	}
	return object, nil
}
