package web

import "slices"

// shelf holds one kind of result of one target, by start, oldest first.
type shelf []*kept

// add puts k on the shelf and makes it fit in room bytes. The tails of the oldest
// recordings go first, then the oldest results, that numbered pinned last of all.
// The latest result always stays.
func (s *shelf) add(k *kept, room int, pinned uint32) {
	i := len(*s)
	for i > 0 && (*s)[i-1].StartedAt.After(k.StartedAt) {
		i--
	}
	results := slices.Insert(*s, i, k)

	excess := -room
	for _, k := range results {
		excess += k.size
	}
	for i := 0; excess > 0 && i < len(results)-1; i++ {
		if old := results[i]; recordingSize(old.Recording) > recordingHead {
			results[i] = old.withShorterRecording(excess)
			excess -= old.size - results[i].size
		}
	}
	for len(results) > stripLength || excess > 0 && len(results) > 1 {
		oldest := 0
		if results[0].seq == pinned && len(results) > 2 {
			oldest = 1
		}
		excess -= results[oldest].size
		results = slices.Delete(results, oldest, oldest+1)
	}
	*s = results
}

func (s shelf) latest() *kept {
	if len(s) == 0 {
		return nil
	}
	return s[len(s)-1]
}
