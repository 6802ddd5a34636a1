package fingerprint

import (
	"maps"
	"sync"
	"time"
)

// DefaultRelearnAfter is how long a change holds before it becomes the reference.
const DefaultRelearnAfter = 24 * time.Hour

// Settings are a target's. Each is required, but for Pinned.
type Settings struct {
	Tolerance    float64
	RelearnAfter time.Duration
	Pinned       *Profile // a reference that is never relearned
}

// Group is the replicas of one target, which share a reference. It is safe for concurrent use.
type Group struct {
	mu       sync.Mutex // protects the fields below, and every Replica
	settings Settings
	memory   Memory
	replicas map[string]*Replica
	save     func(Memory)
}

// Memory is what a Group needs to go on after a restart.
type Memory struct {
	Reference *Profile             `json:"reference,omitempty"` // never changed, only replaced
	Changed   map[string]time.Time `json:"changed,omitempty"`   // since when, by address
}

// NewGroup starts from a memory, which may be empty, and tells save of each change to it. It has the default settings.
func NewGroup(memory Memory, save func(Memory)) *Group {
	if memory.Changed = maps.Clone(memory.Changed); memory.Changed == nil {
		memory.Changed = map[string]time.Time{}
	}
	settings := Settings{Tolerance: DefaultTolerance, RelearnAfter: DefaultRelearnAfter}
	return &Group{settings: settings, memory: memory, replicas: map[string]*Replica{}, save: save}
}

// Configure changes the settings, and keeps what was learned.
func (g *Group) Configure(settings Settings) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.settings = settings; settings.Pinned != nil {
		for _, r := range g.replicas {
			r.learning = nil
		}
	}
	g.dropBaselessVerdicts()
}

// dropBaselessVerdicts ends what was found against a reference that is gone.
func (g *Group) dropBaselessVerdicts() {
	if g.reference() != nil {
		return
	}
	for _, r := range g.replicas {
		r.verdict, r.incomparable = Comparison{}, false
	}
	for address := range g.memory.Changed {
		g.setChanged(address, time.Time{})
	}
}

// Replica returns the replica at an address, which is empty for a target that has only one.
func (g *Group) Replica(address string) *Replica {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.replicas[address] == nil {
		g.replicas[address] = &Replica{group: g, address: address}
	}
	return g.replicas[address]
}

// Remove forgets the replica at an address, and reports whether it was the last.
func (g *Group) Remove(address string) (empty bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	delete(g.replicas, address)
	g.setChanged(address, time.Time{})
	return len(g.replicas) == 0
}

func (g *Group) reference() *Profile {
	if g.settings.Pinned != nil {
		return g.settings.Pinned
	}
	return g.memory.Reference
}

// setChanged notes since when a replica has been changed. The zero time says that it is not.
func (g *Group) setChanged(address string, since time.Time) {
	if since.Equal(g.memory.Changed[address]) {
		return
	}
	if g.memory.Changed[address] = since; since.IsZero() {
		delete(g.memory.Changed, address)
	}
	g.remember()
}

// adopt replaces the reference. With nil, it is learned anew.
func (g *Group) adopt(reference *Profile) {
	g.memory.Reference = reference
	// One that left during a restart was never removed.
	maps.DeleteFunc(g.memory.Changed, func(address string, _ time.Time) bool { return g.replicas[address] == nil })
	for _, r := range g.replicas {
		r.learning = nil
	}
	g.dropBaselessVerdicts()
	g.remember()
}

func (g *Group) remember() { g.save(Memory{g.memory.Reference, maps.Clone(g.memory.Changed)}) }

// isOutvoted reports whether r differs from most of the siblings that it can be compared
// with. One that has been silent for as long as a change holds has no say.
func (g *Group) isOutvoted(r *Replica, now time.Time) bool {
	own, votes := r.recent(), 0
	for _, sibling := range g.replicas {
		if sibling == r || now.Sub(sibling.answered) > max(g.settings.RelearnAfter, time.Hour) {
			continue
		}
		// Beside a sibling that still matches the reference, a difference lasts as long as a change does.
		c := Compare(own, sibling.recent(), g.settings.Tolerance)
		if c.Changed() || r.isChanged() && !sibling.isChanged() && c.Distance > c.clear {
			votes++
		} else if c.Method != "" {
			votes--
		}
	}
	return votes > 0
}
