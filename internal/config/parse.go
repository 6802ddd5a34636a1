package config

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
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

// maxMarks bounds the parser's trees, which can be 200 times the size of their text.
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

// parseFiles returns the resolved documents of all files. ok is false if one could not be read.
func (l *loader) parseFiles(files []file) (documents []*yaml.Node, ok bool) {
	const advice = "move shared keys to defaults, or the targets to file_sd"
	ok = true
	size, marks, start := 0, 0, 0
	for _, f := range files {
		start = l.addSource(source{name: f.path, dir: filepath.Dir(f.path), isFile: true}, len(f.data)+2) // no fewer than its lines
		if size += len(f.data); size > maxBytes {
			l.report(start, "", "with this file, the config is over 4 MiB; %s", advice)
			return nil, false
		}
		if marks += countMarks(f.data); marks > maxMarks {
			l.report(start, "", "with this file, the config has over 250,000 keys and list items, going by its punctuation; %s", advice)
			return nil, false
		}
		found, parsed := l.parse(bytes.TrimPrefix(f.data, byteOrderMark), start)
		if l.weight > maxExpanded {
			return nil, false
		}
		documents, ok = append(documents, found...), ok && parsed
	}
	if ok && len(files) > 0 && len(documents) == 0 {
		l.report(start, "", "the file is empty; it needs targets")
		return nil, false
	}
	return documents, ok
}

// parse returns the resolved documents of a file, whose lines are counted from start.
func (l *loader) parse(data []byte, start int) (documents []*yaml.Node, ok bool) {
	// Comments alone are someone's choice. No text at all is what a failed write leaves, and its targets would vanish unnoticed.
	if len(bytes.TrimSpace(data)) == 0 {
		l.report(start, "", "the file is empty; give it targets or a comment, or remove it")
		return nil, false
	}
	if json.Valid(data) {
		data = jsonAsYAML(data)
	}
	for decoder := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF):
			return documents, true
		case err != nil:
			l.reportSyntax(err, data, start)
			return nil, false
		case isNull(document.Content[0]):
			continue
		}
		walk(&document, func(n *yaml.Node) { n.Line += start })
		root := l.resolve(document.Content[0], 0)
		if root == nil {
			return nil, false
		}
		documents = append(documents, root)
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

func (l *loader) reportSyntax(err error, data []byte, start int) {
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
			l.report(start+i+1, "", "not valid UTF-8; save the file as UTF-8")
		case strings.HasPrefix(text, "```"):
			l.report(start+i+1, "", "not valid YAML: remove the Markdown fence")
		case near && strings.Contains(text, "\u00a0"):
			l.report(start+i+1, "", "not valid YAML: replace the no-break space with a plain one")
		case near && strings.HasPrefix(strings.TrimLeft(text, " "), "\t"):
			l.report(start+i+1, "", "not valid YAML: indent with spaces, not tabs")
		case near && strings.Contains(problem, "expected ','") && bareInFlow.MatchString(text):
			l.report(start+i+1, "", `not valid YAML: inside {} or [], put "${NAME}" in quotes`)
		default:
			continue
		}
		return
	}
	l.report(start+line, "", "not valid YAML: %s", problem)
}
