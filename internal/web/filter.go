package web

import (
	"slices"
	"strings"

	"github.com/llmcanary/llmcanary/internal/history"
)

// filterGroups keeps the targets in the named state, if one is named, that have
// a replica which matches every word of the query.
func filterGroups(all []history.Group, query, stateName string) []history.Group {
	words := strings.Fields(strings.ToLower(query))
	return slices.DeleteFunc(slices.Clone(all), func(g history.Group) bool {
		return stateName != "" && g.State.String() != stateName ||
			!slices.ContainsFunc(g.Replicas, func(s history.Status) bool { return matches(s, words) })
	})
}

// matches reports whether every word is part of something that describes the target.
func matches(s history.Status, words []string) bool {
	if len(words) == 0 {
		return true
	}
	fields := []string{s.Name, s.Address, s.Pod.Name, s.Pod.Node, s.Model, s.API, s.URL}
	for name, value := range s.Labels {
		fields = append(fields, name+"="+value)
	}
	if k := s.Evidence(); k != nil {
		fields = append(fields, string(k.Outcome))
	}
	text := strings.ToLower(strings.Join(fields, " "))
	return !slices.ContainsFunc(words, func(w string) bool { return !strings.Contains(text, w) })
}
