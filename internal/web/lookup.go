package web

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
)

// refusal is why a request gets no answer, in words for both the pages and the API.
type refusal struct {
	Status  int
	Message string
}

// findTarget returns the target named in the path, or else by ?name=.
func (s *site) findTarget(r *http.Request, name string) (group, *refusal) {
	name = cmp.Or(name, r.URL.Query().Get("name"))
	if name == "" {
		return group{}, &refusal{http.StatusBadRequest, "Name a target: targets/NAME or targets/?name=NAME."}
	}
	found := groups(s.History.named(name))
	if len(found) == 0 {
		return group{}, &refusal{http.StatusNotFound, fmt.Sprintf(
			"There is no target %q on this instance. It may have been removed, or belong to another shard.", name)}
	}
	return found[0], nil
}

// findResult returns the turn that ?turn= asks for, by default the last, and all that are kept.
func (s *site) findResult(r *http.Request, traceID string) (*kept, []*kept, *refusal) {
	const bounded = "The history is bounded and lives in memory, so old probes give way to new ones and a restart clears it."
	turns := s.History.turns(strings.ToLower(traceID))
	if len(turns) == 0 {
		return nil, nil, &refusal{http.StatusNotFound, "No probe with this trace id is kept on this instance. " + bounded}
	}
	asked := r.URL.Query().Get("turn")
	if asked == "" {
		return turns[len(turns)-1], turns, nil
	}
	turn, err := strconv.Atoi(asked)
	if err != nil || turn < 1 {
		return nil, nil, &refusal{http.StatusBadRequest, fmt.Sprintf("turn must be a whole number from 1, not %q.", asked)}
	}
	i := slices.IndexFunc(turns, func(k *kept) bool { return k.Turn == turn })
	if i < 0 {
		return nil, nil, &refusal{http.StatusNotFound, fmt.Sprintf("Turn %d of this trace was not sent, or is not kept. %s", turn, bounded)}
	}
	return turns[i], turns, nil
}

// keptResults returns the failures and the successes of the replicas, newest first.
func keptResults(replicas []status) (failures, successes []*kept) {
	var all []*kept
	for _, r := range replicas {
		all = append(all, r.log.results()...)
	}
	slices.SortFunc(all, func(a, b *kept) int {
		return cmp.Or(b.StartedAt.Compare(a.StartedAt), cmp.Compare(b.seq, a.seq))
	})
	for _, k := range all {
		if k.Failed() {
			failures = append(failures, k)
		} else {
			successes = append(successes, k)
		}
	}
	return failures, successes
}
