package discovery

import (
	"context"
	"fmt"
	"net/netip"
	"slices"

	"github.com/llmcanary/llmcanary/internal/config"
	"github.com/llmcanary/llmcanary/internal/discovery/pods"
)

// podSource pushes the ready pods of one of a template's namespaces.
type podSource struct {
	template *config.Template
	query    pods.Query
}

func (s podSource) run(ctx context.Context, known lists, send func(update)) {
	key := podsKey(s.query)
	pods.Follow(ctx, s.query, s.template.Refresh, known.Pods[key], func(ready []pods.Ready, err error) {
		if err != nil {
			err = fmt.Errorf("kubernetes_sd: %w", err)
		}
		send(update{func(l *lists) {
			all := map[string][]pods.Ready{}
			for _, q := range podQueries(s.template) {
				all[podsKey(q)] = l.Pods[podsKey(q)]
			}
			all[key], l.Pods = ready, all
		}, err})
	})
}

// podQueries has one for each namespace, so that a Role in each is enough.
func podQueries(t *config.Template) []pods.Query {
	sd := t.Kubernetes
	if sd == nil {
		return nil
	}
	namespaces := slices.Compact(slices.Sorted(slices.Values(sd.Namespaces)))
	if len(namespaces) == 0 {
		namespaces = []string{""}
	}
	var queries []pods.Query
	for _, namespace := range namespaces {
		queries = append(queries, pods.Query{Kubeconfig: sd.Kubeconfig, Namespace: namespace, Selector: sd.Selector})
	}
	return queries
}

func podsKey(q pods.Query) string {
	return fmt.Sprintf("%q %q %q", q.Kubeconfig, q.Namespace, q.Selector)
}

// expandPods makes each pod a replica of each target.
func (e *expansion) expandPods(template *config.Template, ready map[string][]pods.Ready) {
	named := e.targets
	e.targets = nil
	for _, q := range podQueries(template) {
		for _, pod := range ready[podsKey(q)] {
			i := slices.IndexFunc(pod.IPs, func(ip string) bool { return isOfVersion(ip, template.Kubernetes.IPVersion) })
			if i < 0 {
				continue
			}
			for _, t := range named {
				t.Address, t.Pod = pod.IPs[i], pod.Pod
				e.add(t)
			}
		}
	}
}

// isOfVersion takes "4", "6", or "" for either.
func isOfVersion(ip, version string) bool {
	address, err := netip.ParseAddr(ip)
	return err == nil && (version == "" || address.Is4() == (version == "4"))
}
