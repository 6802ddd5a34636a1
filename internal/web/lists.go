package web

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/llmcanary/llmcanary/internal/history"
	"github.com/llmcanary/llmcanary/internal/incident"
)

type indexPage struct {
	Headline     string
	Counts       []stateCount
	Total        int
	Query, State string
	Groups       []history.Group
	Pager        pager
	Ongoing      map[string]*incident.Incident // by target
}

type stateCount struct {
	State history.State
	Count int
}

func (s *site) serveIndex(w http.ResponseWriter, r *http.Request) {
	all := history.Groups(s.History.Logs())
	p := indexPage{Total: len(all), Query: r.URL.Query().Get("q"), State: r.URL.Query().Get("state")}
	for _, g := range all {
		if len(p.Counts) == 0 || p.Counts[len(p.Counts)-1].State != g.State {
			p.Counts = append(p.Counts, stateCount{State: g.State})
		}
		p.Counts[len(p.Counts)-1].Count++
	}
	p.Ongoing = s.ongoingIncidents()
	p.Headline = headline(p.Counts, p.Total)
	p.Groups, p.Pager = paginate(s.links(r), filterGroups(all, p.Query, p.State))
	s.render(w, r, http.StatusOK, "index.html", p.Headline, p)
}

// headline names the worst thing that is going on. counts is worst first.
func headline(counts []stateCount, total int) string {
	if total == 0 {
		return "No targets"
	}
	switch worst := counts[0]; {
	case total == 1 && worst.State != history.Budget:
		return "The target is " + worst.State.String()
	case worst.State == history.Healthy:
		return fmt.Sprintf("All %d targets are healthy", total)
	case !worst.State.Troubled():
		return "No failures to report"
	case worst.Count == 1:
		return fmt.Sprintf("1 of %d targets is %s", total, worst.State)
	default:
		return fmt.Sprintf("%d of %d targets are %s", worst.Count, total, worst.State)
	}
}

type targetPage struct {
	Group               history.Group
	Address             string // the one replica that is shown, if any
	Replicas            []history.Status
	Pager               pager
	Incidents           someIncidents
	Failures, Successes []*history.Entry
	Model               *modelSection
}

func (s *site) serveTarget(w http.ResponseWriter, r *http.Request, name string) {
	g, refused := s.findTarget(r, name)
	if refused != nil {
		s.renderRefusal(w, r, refused)
		return
	}
	p := targetPage{Group: g}
	replicas, address := g.Replicas, strings.TrimSpace(r.URL.Query().Get("address"))
	// A replica that has gone since the link was made leaves the others on show.
	if i := slices.IndexFunc(replicas, func(s history.Status) bool { return s.Address == address }); i >= 0 && address != "" {
		p.Address, replicas = address, replicas[i:i+1]
	}
	p.Replicas, p.Pager = paginate(s.links(r), replicas)
	p.Model = newModelSection(p.Replicas)
	p.Incidents = firstIncidents(s.listIncidents(g.Name, p.Address), shortList)
	failures, successes := history.Results(replicas)
	p.Failures = failures[:min(len(failures), history.StripLength)]
	p.Successes = successes[:min(len(successes), 2*history.StripLength)]
	s.render(w, r, http.StatusOK, "target.html", g.Name+": "+g.State.String(), p)
}
