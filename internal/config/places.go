package config

import (
	"path/filepath"
	"slices"
	"sort"
	"strconv"
	"strings"
)

// source is a file, a variable or a flag.
type source struct {
	name          string
	dir           string // where its relative paths start
	isFile        bool   // only there is ${NAME} replaced
	isTargetFlags bool
	start         int // the line that stands for the source as a whole; its line 1 is the next
}

// places numbers the lines of all sources in one sequence, as go/token does. The
// Line of a node then also says which source it is from, wherever a merge takes it.
type places struct {
	sources []source
	last    int
}

// addSource reserves lines for s, and returns its start.
func (p *places) addSource(s source, lines int) int {
	s.start = p.last + 1
	p.sources, p.last = append(p.sources, s), s.start+lines
	return s.start
}

// sourceAt returns the zero source for line 0, which is no place.
func (p *places) sourceAt(line int) source {
	after := sort.Search(len(p.sources), func(i int) bool { return p.sources[i].start > line })
	if after == 0 {
		return source{}
	}
	return p.sources[after-1]
}

// place names where a key is set: a file and its line, a variable or a flag.
func (p *places) place(line int, key string) string {
	switch s := p.sourceAt(line); {
	case s.isTargetFlags:
		flags := TargetFlags("run")
		if i := slices.IndexFunc(flags, func(f Flag) bool { return strings.HasPrefix(key+".", f.Key+".") }); i >= 0 {
			return "--" + flags[i].Name
		}
		return ""
	case line == s.start:
		return s.name
	default:
		return s.name + ":" + strconv.Itoa(line-s.start)
	}
}

// path starts a relative name at the folder of the file that has this line.
func (p *places) path(line int, name string) string {
	if name == "" || filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(p.sourceAt(line).dir, name)
}
