package web

import (
	"cmp"
	"slices"
	"strings"
)

// group is the replicas of one target, worst first. Most targets have just one.
type group struct {
	Name     string
	State    state
	Replicas []status
	Failing  int
}

// groups returns the targets that logs belong to, worst first.
func groups(logs []*Log) []group {
	byName := map[string][]status{}
	for _, l := range logs {
		byName[l.target.Name] = append(byName[l.target.Name], l.status())
	}
	all := make([]group, 0, len(byName))
	for _, replicas := range byName {
		all = append(all, newGroup(replicas))
	}
	slices.SortFunc(all, func(a, b group) int {
		if c := cmp.Or(cmp.Compare(a.State, b.State), cmp.Compare(b.Replicas[0].Failed, a.Replicas[0].Failed)); c != 0 {
			return c
		}
		return strings.Compare(a.Name, b.Name)
	})
	return all
}

func newGroup(replicas []status) group {
	slices.SortFunc(replicas, func(a, b status) int {
		return cmp.Or(cmp.Compare(a.State, b.State), cmp.Compare(b.Failed, a.Failed), strings.Compare(a.Address, b.Address))
	})
	g := group{Name: replicas[0].Name, State: replicas[0].State, Replicas: replicas}
	for _, r := range replicas {
		if r.State == failing {
			g.Failing++
		}
	}
	if g.Failing > 0 && g.Failing < len(replicas) {
		g.State = degraded
	}
	return g
}

// Worst is the replica that stands for the group.
func (g group) Worst() status { return g.Replicas[0] }

// Troubled returns the few replicas that most call for a look.
func (g group) Troubled() []status {
	worst := slices.Clone(g.Replicas[:min(len(g.Replicas), 3)])
	return slices.DeleteFunc(worst, func(s status) bool { return !s.State.Troubled() })
}

// filterGroups keeps the targets in the named state, if one is named, that have
// a replica which matches every word of the query.
func filterGroups(all []group, query, stateName string) []group {
	words := strings.Fields(strings.ToLower(query))
	return slices.DeleteFunc(slices.Clone(all), func(g group) bool {
		return stateName != "" && g.State.String() != stateName ||
			!slices.ContainsFunc(g.Replicas, func(s status) bool { return s.matches(words) })
	})
}
