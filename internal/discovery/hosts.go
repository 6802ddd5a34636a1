package discovery

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/llmcanary/llmcanary/exporter"
	"github.com/llmcanary/llmcanary/internal/config"
)

// expandHosts makes a target of each host that file_sd or http_sd lists.
func (e *expansion) expandHosts(ctx context.Context, t config.Target, known memory) {
	if sd := t.Template.HTTPSD; sd != nil {
		e.memory.groups = lookUp(ctx, e, []string{sd.URL}, known.groups, func(ctx context.Context, _ string) ([]group, error) {
			return fetchGroups(ctx, sd, t.Template.Refresh)
		})
	} else {
		e.memory.groups = lookUp(ctx, e, matchFiles(t.Template.Files), known.groups, readGroups)
	}
	e.targets = nil
	for _, source := range slices.Sorted(maps.Keys(e.memory.groups)) {
		for _, g := range e.memory.groups[source] {
			for _, place := range g.Targets {
				switch found, err := targetAt(t, place, g.Labels); {
				case errors.Is(err, config.ErrHostNotAllowed):
					e.status.refuse(refusedHost, shown(place), err.Error())
				case err != nil:
					e.status.refuse(refusedInvalid, shown(place), err.Error())
				default:
					e.add(found)
				}
			}
		}
	}
}

// allows reports whether the template's allowed_hosts, if it has any, lists t's host or its address.
func allows(template, t config.Target) bool {
	u, _ := url.Parse(t.URL) // checked when it was loaded or discovered
	hosts := []string{u.Host}
	if t.Address != "" {
		hosts = append(hosts, net.JoinHostPort(t.Address, u.Port()))
	}
	return slices.ContainsFunc(hosts, func(host string) bool {
		_, err := template.At((&url.URL{Scheme: u.Scheme, Host: host}).String(), "")
		return err == nil
	})
}

// keepAllowed refuses the targets that the template may not reach.
func (e *expansion) keepAllowed(template config.Target) {
	e.targets = slices.DeleteFunc(slices.Clone(e.targets), func(t config.Target) bool {
		refused := !allows(template, t)
		if refused {
			e.status.refuse(refusedHost, cmp.Or(t.Address, hostname(t)), config.ErrHostNotAllowed.Error())
		}
		return refused
	})
}

// matchFiles keeps a plain name even if the file is missing, so that reading it fails.
func matchFiles(patterns []string) []string {
	var files []string
	for _, pattern := range patterns {
		if !strings.ContainsAny(pattern, "*?[") {
			files = append(files, pattern)
			continue
		}
		matches, _ := filepath.Glob(pattern) // checked when it was loaded
		files = append(files, matches...)
	}
	return files
}

// shown drops the parts of a place that may hold a secret.
func shown(place string) string {
	place, _, _ = strings.Cut(place, "?")
	return place[strings.LastIndex(place, "@")+1:]
}

func targetAt(template config.Target, place string, labels map[string]string) (config.Target, error) {
	t, err := template.At(strings.TrimSpace(place), labels["__scheme__"])
	if err != nil {
		return t, err
	}
	u, _ := url.Parse(t.URL) // At made it
	t.Name += "/" + u.Host
	if _, rest, _ := strings.Cut(shown(place), u.Host); rest != "/" {
		t.Name += rest // a path, which tells apart the servers behind one gateway
	}
	if model := cmp.Or(labels["model"], labels["__param_model"]); model != "" && t.Template.Models == nil {
		t.Name, t.Model = t.Name+"/"+model, model
	}
	t.Labels = map[string]string{}
	maps.Copy(t.Labels, template.Labels)
	for name, value := range labels {
		if strings.HasPrefix(name, "__") || name == "model" || value == "" {
			continue
		}
		if exporter.CheckLabel(name) != nil {
			name = "exported_" + name // as Prometheus does with a label that clashes
		}
		if exporter.CheckLabel(name) != nil || !utf8.ValidString(value) {
			return t, fmt.Errorf("the label %q is not valid", strings.TrimPrefix(name, "exported_"))
		}
		t.Labels[name] = value
	}
	return t, nil
}
