// Package discovery turns templates into targets, and keeps them current.
package discovery

import (
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"sync"
	"time"

	"github.com/llmcanary/llmcanary/internal/config"
)

// Snapshot is every target at one moment.
type Snapshot struct {
	Targets   []config.Target
	Templates []Status // of those that have been refreshed at least once
}

// Status is the state of one template.
type Status struct {
	Name                string
	Targets, MinTargets int
	Failures            int64
	Problem             string    // why the last refresh failed, if it did
	Refusals            []Refusal // one for each reason
}

// Refusal counts the targets left out for one reason.
type Refusal struct {
	Reason  string // "max_targets", "host", "invalid" or "duplicate"
	Count   int
	Example string
}

// Expand resolves each template once. A failed, empty or capped discovery is an error.
func Expand(ctx context.Context, targets []config.Target) ([]config.Target, error) {
	var all []config.Target
	var errs []error
	for _, t := range targets {
		if t.Template == nil {
			all = append(all, t)
			continue
		}
		found := expand(ctx, t, net.DefaultResolver, memory{})
		all = append(all, found.targets...)
		for _, complaint := range found.status.Complaints() {
			errs = append(errs, errors.New(complaint))
		}
	}
	return all, errors.Join(errs...)
}

// Complaints says in words what is wrong, if anything.
func (s Status) Complaints() []string {
	var complaints []string
	if s.Problem != "" {
		complaints = append(complaints, fmt.Sprintf("template %q: discovery failed: %s", s.Name, s.Problem))
	} else if s.Targets < s.MinTargets {
		complaints = append(complaints, fmt.Sprintf("template %q: found %d targets, and min_targets is %d", s.Name, s.Targets, s.MinTargets))
	}
	for _, r := range s.Refusals {
		complaints = append(complaints, fmt.Sprintf("template %q: %d not probed, such as %s", s.Name, r.Count, r.Example))
	}
	return complaints
}

// Follower refreshes the templates of a config, each on its own goroutine.
type Follower struct {
	resolver Resolver
	publish  func(Snapshot)
	running  sync.WaitGroup

	mu      sync.Mutex // protects the fields below, and orders the calls of publish
	static  []config.Target
	watches []*watch
}

// watch is one template being followed.
type watch struct {
	template config.Target
	stop     context.CancelFunc
	found    *expansion // nil before the first refresh
}

// NewFollower returns a Follower that calls publish whenever the targets or a status change.
func NewFollower(resolver Resolver, publish func(Snapshot)) *Follower {
	return &Follower{resolver: resolver, publish: publish}
}

// Set follows these targets from now on, until ctx ends. A changed template keeps
// those of its old targets that it still allows until its first refresh, so that
// a reload leaves no gap.
func (f *Follower) Set(ctx context.Context, targets []config.Target) {
	f.mu.Lock()
	defer f.mu.Unlock()
	old := map[string]*watch{}
	for _, w := range f.watches {
		old[w.template.Name] = w
	}
	f.static, f.watches = nil, nil
	for _, t := range targets {
		switch before := old[t.Name]; {
		case t.Template == nil:
			f.static = append(f.static, t)
		case before != nil && before.template.Template.Same(t.Template):
			f.watches = append(f.watches, before)
			delete(old, t.Name)
		default:
			f.watches = append(f.watches, f.start(ctx, t, before))
		}
	}
	for _, w := range old {
		w.stop()
	}
	f.publish(f.snapshot())
}

// Wait returns once the context of Set has ended and every refresh has.
func (f *Follower) Wait() { f.running.Wait() }

func (f *Follower) start(ctx context.Context, t config.Target, before *watch) *watch {
	ctx, stop := context.WithCancel(ctx)
	w := &watch{template: t, stop: stop}
	var known memory
	if before != nil && before.found != nil {
		kept := *before.found
		kept.status.Refusals = slices.Clone(kept.status.Refusals)
		kept.keepAllowed(t)
		kept.status.Targets = len(kept.targets)
		w.found, known = &kept, kept.memory
	}
	f.running.Go(func() {
		ticker := time.NewTicker(t.Template.Refresh)
		defer ticker.Stop()
		for {
			found := expand(ctx, t, f.resolver, known)
			known = found.memory
			f.update(ctx, w, found)
			select {
			case <-ctx.Done():
				return
			case <-ticker.C:
			}
		}
	})
	return w
}

func (f *Follower) update(ctx context.Context, w *watch, found *expansion) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if ctx.Err() != nil {
		return
	}
	before := w.found
	w.found = found
	if before != nil {
		found.status.Failures += before.status.Failures
		if before.status.same(found.status) && slices.EqualFunc(before.targets, found.targets, config.Target.Same) {
			return
		}
	}
	f.publish(f.snapshot())
}

func (s Status) same(o Status) bool {
	return s.Targets == o.Targets && s.MinTargets == o.MinTargets && s.Failures == o.Failures && s.Problem == o.Problem &&
		slices.Equal(s.Refusals, o.Refusals)
}

// snapshot gives a name that several claim to the static target, or else to the first template.
func (f *Follower) snapshot() Snapshot {
	s := Snapshot{Targets: slices.Clone(f.static)}
	owners := map[string]*watch{}
	for _, t := range f.static {
		owners[t.Name] = nil
	}
	for _, w := range f.watches {
		if w.found == nil {
			continue
		}
		status := w.found.status
		status.Refusals = slices.Clone(status.Refusals)
		for _, t := range w.found.targets {
			if owner, taken := owners[t.Name]; taken && owner != w {
				status.Targets--
				status.refuse(refusedDuplicate, t.Name, "another target has that name")
				continue
			}
			owners[t.Name], s.Targets = w, append(s.Targets, t)
		}
		s.Templates = append(s.Templates, status)
	}
	return s
}
