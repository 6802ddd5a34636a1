package web

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// variable stands for one secret in a command.
type variable struct {
	Name  string
	Holds string // what the reader has to put in it
}

// declare adds v under a name that no other secret has, and returns it as a shell word.
func (c *curl) declare(v variable) string {
	base := v.Name
	for n := 2; c.declares(v.Name); n++ {
		v.Name = fmt.Sprintf("%s_%d", base, n)
	}
	c.Variables = append(c.Variables, v)
	return `"$` + v.Name + `"`
}

func (c *curl) declares(name string) bool {
	return slices.ContainsFunc(c.Variables, func(v variable) bool { return v.Name == name })
}

// urlSecret describes the secret that follows the start of a URL.
func urlSecret(start string) variable {
	if !strings.Contains(start, "?") {
		return variable{"SECRET_URL", "the hidden part of the URL's path"}
	}
	name, _, _ := strings.Cut(start[strings.LastIndexAny(start, "?&")+1:], "=")
	return variable{secretName(name), fmt.Sprintf("the value of the query parameter %s, percent-encoded as in the target's url", name)}
}

// headerSecret describes the secret that follows the start of a header line.
func (c *curl) headerSecret(start string) variable {
	name, before, _ := strings.Cut(start, ": ")
	v := variable{secretName(name), "the value of the " + name + " header"}
	if before != "" {
		v.Holds = fmt.Sprintf("what follows %q in the %s header", strings.TrimSpace(before), name)
	}
	switch {
	case strings.HasPrefix(before, "AWS4-"):
		v.Holds = "an AWS signature, which cannot be used twice: replace this header and X-Amz-Date with curl's --aws-sigv4"
	case before == "Basic ":
		v.Holds = "USER:PASSWORD in base64, for the " + name + " header"
	case isKeyHeader(name) && !c.declares("API_KEY"):
		v = variable{"API_KEY", "the API key or token: " + v.Holds}
	}
	return v
}

func isKeyHeader(name string) bool {
	return slices.Contains([]string{"authorization", "api-key", "x-api-key", "x-goog-api-key"}, strings.ToLower(name))
}

// jsonKey matches a key of an object. A quote inside a string has a backslash before it.
var jsonKey = regexp.MustCompile(`"([^"\\]+)":`)

// bodySecret describes the secret that follows the start of a JSON body.
func bodySecret(start string) variable {
	key := "body"
	if keys := jsonKey.FindAllStringSubmatch(start, -1); keys != nil {
		key = keys[len(keys)-1][1]
	}
	part := "the hidden part"
	if strings.HasSuffix(start, `":"`) {
		part = "the hidden value"
	}
	return variable{secretName(key), fmt.Sprintf("%s of %q in the body, escaped as in a JSON string but without the quotes", part, key)}
}

// secretName gives a field's variable a prefix, so that none is ever PATH or HOME.
func secretName(field string) string {
	return "SECRET_" + strings.Map(func(r rune) rune {
		if 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
			return r
		}
		return '_'
	}, strings.ToUpper(field))
}
