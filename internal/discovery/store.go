package discovery

import (
	"encoding/json"
	"slices"
	"strings"
)

// Store keeps each template's last good lists across restarts, as JSON that holds
// no credentials. Calls for different templates may overlap.
type Store interface {
	// LoadLists returns what was last saved for the template, or nil.
	LoadLists(template string) []byte
	// SaveLists is called when a template's lists have changed.
	SaveLists(template string, lists []byte)
}

// decodeLists takes what it cannot read for nothing saved.
func decodeLists(data []byte) lists {
	var l lists
	if json.Unmarshal(data, &l) != nil {
		return lists{}
	}
	return l
}

// encode leaves out the entries that have a user or a query, where a secret could be.
func (l lists) encode() []byte {
	hosts := map[string][]group{}
	for key, groups := range l.Hosts {
		for _, g := range groups {
			g.Targets = slices.DeleteFunc(slices.Clone(g.Targets), func(place string) bool { return strings.ContainsAny(place, "@?") })
			hosts[key] = append(hosts[key], g)
		}
	}
	l.Hosts = hosts
	data, _ := json.Marshal(l) // only strings
	return data
}
