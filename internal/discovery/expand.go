package discovery

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/sync/errgroup"

	"github.com/llmcanary/llmcanary/internal/config"
	"github.com/llmcanary/llmcanary/probe"
)

const (
	refusedOverMax   = "max_targets"
	refusedHost      = "host"
	refusedInvalid   = "invalid"
	refusedDuplicate = "duplicate"

	lookupTimeout = 10 * time.Second
	maxLookups    = 8 // at once
	maxNameBytes  = 512
)

// Resolver finds the addresses of a host, as [net.Resolver] does.
type Resolver interface {
	LookupNetIP(ctx context.Context, network, host string) ([]netip.Addr, error)
}

// memory holds the last good answer of each source. A refresh builds a new one,
// so what is no longer asked for is forgotten.
type memory struct {
	groups    map[string][]group  // by file or URL
	models    map[string][]string // by URL
	addresses map[string][]string // by host
	probed    map[identity]bool
}

type identity struct{ name, address string }

// expansion is the result of one refresh.
type expansion struct {
	targets []config.Target
	status  Status
	memory  memory
}

func expand(ctx context.Context, t config.Target, resolver Resolver, known memory) *expansion {
	template := t.Template
	e := &expansion{targets: []config.Target{t}, status: Status{Name: t.Name, MinTargets: template.MinTargets}}
	if len(template.Files) > 0 || template.HTTPSD != nil {
		e.expandHosts(ctx, t, known)
	}
	if template.Models != nil {
		e.keepAllowed(t) // asking for the list sends the key
		e.expandModels(ctx, template.Models, known)
	}
	if template.Network != "" {
		e.expandAddresses(ctx, resolver, template.Network, known)
		e.keepAllowed(t)
	}
	e.admit(template.MaxTargets, known)
	return e
}

// lookUp asks each source. One that fails keeps its last good answer, and fails the refresh.
func lookUp[T any](ctx context.Context, e *expansion, sources []string, known map[string]T, ask func(context.Context, string) (T, error)) map[string]T {
	slices.Sort(sources)
	sources = slices.Compact(sources)
	answers, errs := map[string]T{}, make([]error, len(sources))
	var mu sync.Mutex
	var asking errgroup.Group
	asking.SetLimit(maxLookups)
	for i, source := range sources {
		asking.Go(func() error {
			ctx, cancel := context.WithTimeout(ctx, lookupTimeout)
			defer cancel()
			answer, err := ask(ctx, source)
			if errs[i] = err; err != nil {
				answer = known[source]
			}
			mu.Lock()
			defer mu.Unlock()
			answers[source] = answer
			return nil
		})
	}
	_ = asking.Wait() // the errors are in errs
	if err := cmp.Or(errs...); err != nil {
		e.status.Failures, e.status.Problem = 1, cmp.Or(e.status.Problem, err.Error())
	}
	return answers
}

func (e *expansion) expandModels(ctx context.Context, filter *config.ModelFilter, known memory) {
	hosts, byURL := e.targets, map[string]config.Target{}
	var urls []string
	for _, t := range hosts {
		byURL[t.URL], urls = t, append(urls, t.URL)
	}
	e.memory.models = lookUp(ctx, e, urls, known.models, func(ctx context.Context, url string) ([]string, error) {
		t := byURL[url]
		t.Target = t.Sample()
		p, err := t.NewProber()
		if err != nil {
			return nil, err
		}
		defer p.Close()
		return p.Models(ctx)
	})
	e.targets = nil
	for _, host := range hosts {
		for _, model := range e.memory.models[host.URL] {
			if t := host; filter.Keeps(model) {
				t.Name, t.Model = host.Name+"/"+model, model
				e.add(t)
			}
		}
	}
}

func (e *expansion) expandAddresses(ctx context.Context, resolver Resolver, network string, known memory) {
	named := e.targets
	var hosts []string
	for _, t := range named {
		hosts = append(hosts, hostname(t))
	}
	e.memory.addresses = lookUp(ctx, e, hosts, known.addresses, func(ctx context.Context, host string) ([]string, error) {
		found, err := resolver.LookupNetIP(ctx, network, host)
		// A headless Service with no ready pod has no name. That is an answer, not a failure.
		if dnsErr, ok := errors.AsType[*net.DNSError](err); ok && dnsErr.IsNotFound {
			return nil, nil
		}
		var addresses []string
		for _, address := range found {
			addresses = append(addresses, address.Unmap().String())
		}
		slices.Sort(addresses)
		return slices.Compact(addresses), err
	})
	e.targets = nil
	for _, t := range named {
		for _, t.Address = range e.memory.addresses[hostname(t)] {
			e.add(t)
		}
	}
}

func hostname(t config.Target) string {
	u, _ := url.Parse(t.URL) // checked when it was loaded or discovered
	return u.Hostname()
}

// add bounds what one step may hold, whatever a server lists.
func (e *expansion) add(t config.Target) {
	if len(e.targets) < max(10*t.Template.MaxTargets, 1000) {
		e.targets = append(e.targets, t)
	} else {
		e.status.refuse(refusedOverMax, t.Name, fmt.Sprintf("over max_targets (%d)", t.Template.MaxTargets))
	}
}

// admit keeps the targets that are valid, distinct and within the cap. Under the
// cap, one that is already probed is not pushed out by a newcomer.
func (e *expansion) admit(limit int, known memory) {
	candidates := e.targets
	rank := func(t config.Target) int {
		if known.probed[identity{t.Name, t.Address}] {
			return 0
		}
		return 1
	}
	byName := func(a, b config.Target) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Address, b.Address))
	}
	slices.SortStableFunc(candidates, func(a, b config.Target) int { return cmp.Or(rank(a)-rank(b), byName(a, b)) })
	e.targets, e.memory.probed = nil, map[identity]bool{}
	for _, t := range candidates {
		id := identity{t.Name, t.Address}
		t.Template = nil
		if e.memory.probed[id] {
			if !slices.ContainsFunc(e.targets, t.Same) {
				e.status.refuse(refusedDuplicate, t.Name, "listed twice, with different labels or URLs")
			}
		} else if len(e.targets) == limit {
			e.status.refuse(refusedOverMax, t.Name, fmt.Sprintf("over max_targets (%d)", limit))
		} else if err := validate(t, known.probed[id]); err != nil {
			e.status.refuse(refusedInvalid, t.Name, err.Error())
		} else {
			e.memory.probed[id], e.targets = true, append(e.targets, t)
		}
	}
	slices.SortFunc(e.targets, byName)
	e.status.Targets = len(e.targets)
}

// validate also builds a newcomer's transport, since a target that cannot start must
// not count towards min_targets. One that is running is not dropped for a TLS file in flux.
func validate(t config.Target, running bool) error {
	if len(t.Name) > maxNameBytes || !utf8.ValidString(t.Name) || strings.ContainsFunc(t.Name, unicode.IsControl) {
		return errors.New("the name is too long, or is not printable UTF-8")
	}
	if running {
		_, err := probe.New(t.Target)
		return err
	}
	_, err := t.NewProber()
	return err
}

func (s *Status) refuse(reason, what, why string) {
	if i := slices.IndexFunc(s.Refusals, func(r Refusal) bool { return r.Reason == reason }); i >= 0 {
		s.Refusals[i].Count++
		return
	}
	s.Refusals = append(s.Refusals, Refusal{reason, 1, fmt.Sprintf("%.200q: %s", what, why)})
}
