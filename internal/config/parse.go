package config

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

var (
	yamlPlace     = regexp.MustCompile(`^yaml: (?:line (\d+): )?`)
	parserProblem = regexp.MustCompile(`^did not find expected (key|node content|'-'|','|<document start>)`)
	jsonEscape    = regexp.MustCompile(`\\u[dD][89abAB][[:xdigit:]]{2}\\u[dD][c-fC-F][[:xdigit:]]{2}|\\.`)
	bareInFlow    = regexp.MustCompile(`[{\[](.*[:,])?\s*[^\s"']*\$\{`)
	byteOrderMark = []byte("\ufeff")
)

// maxMarks bounds the parser's tree, which can be 200 times the size of its text.
const maxMarks = 250_000

// countMarks counts the punctuation of which each key and list item needs some.
// The parser has no limit of its own, nor a way to count before it builds.
func countMarks(data []byte) (n int) {
	for i, b := range data {
		switch b {
		case ',', ':', '[', '{', '?':
			n++
		case '-':
			if i+1 == len(data) || data[i+1] <= ' ' || data[i+1] >= utf8.RuneSelf { // some line breaks are not ASCII
				n++
			}
		}
	}
	return n
}

// parse returns the resolved tree of a file, or nil after reporting why there is none.
func (l *loader) parse(data []byte) *yaml.Node {
	data = bytes.TrimPrefix(data, byteOrderMark)
	if countMarks(data) > maxMarks {
		l.report(0, "", "the file has over 250,000 keys and list items, going by its punctuation; move shared keys to defaults, or the targets to file_sd")
		return nil
	}
	if json.Valid(data) {
		data = jsonAsYAML(data)
	}
	var found *yaml.Node
	for decoder := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var document yaml.Node
		err := decoder.Decode(&document)
		switch {
		case errors.Is(err, io.EOF) && found == nil:
			l.report(0, "", "the file is empty; it needs targets")
			return nil
		case errors.Is(err, io.EOF):
			return l.resolve(found, 0)
		case err != nil:
			l.reportSyntax(err, data)
			return nil
		case isNull(document.Content[0]):
		case found != nil:
			l.report(document.Line, "", "a second YAML document starts here; join the two")
			return nil
		default:
			found = document.Content[0]
		}
	}
}

// jsonAsYAML rewrites what JSON allows and the YAML parser does not: tabs, \/ and surrogate pairs.
func jsonAsYAML(data []byte) []byte {
	return jsonEscape.ReplaceAllFunc(bytes.ReplaceAll(data, []byte("\t"), []byte(" ")), func(escape []byte) []byte {
		var text string
		if len(escape) == 2 && escape[1] != '/' || json.Unmarshal(fmt.Appendf(nil, `"%s"`, escape), &text) != nil {
			return escape
		}
		return []byte(text)
	})
}

func (l *loader) reportSyntax(err error, data []byte) {
	problem, line := err.Error(), 0
	if place := yamlPlace.FindStringSubmatch(problem); place != nil {
		problem = problem[len(place[0]):]
		line, _ = strconv.Atoi(place[1]) // 0 if there is none
	}
	if line > 0 && parserProblem.MatchString(problem) {
		line++ // the library counts these from 0, and its scanner's from 1
	}
	lines := strings.Split(string(data), "\n")
	for i, text := range lines {
		near := i >= line-2 && i <= line+1 // the parser may stop a line away from the cause
		switch {
		case strings.Contains(problem, "UTF-8") && !utf8.ValidString(text):
			l.report(i+1, "", "not valid UTF-8; save the file as UTF-8")
		case strings.HasPrefix(text, "```"):
			l.report(i+1, "", "not valid YAML: remove the Markdown fence")
		case near && strings.Contains(text, "\u00a0"):
			l.report(i+1, "", "not valid YAML: replace the no-break space with a plain one")
		case near && strings.HasPrefix(strings.TrimLeft(text, " "), "\t"):
			l.report(i+1, "", "not valid YAML: indent with spaces, not tabs")
		case near && strings.Contains(problem, "expected ','") && bareInFlow.MatchString(text):
			l.report(i+1, "", `not valid YAML: inside {} or [], put "${NAME}" in quotes`)
		default:
			continue
		}
		return
	}
	l.report(line, "", "not valid YAML: %s", problem)
}
