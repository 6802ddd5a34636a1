package config

import (
	"errors"
	"fmt"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"
)

// KubernetesSD says which pods are a template's replicas.
type KubernetesSD struct {
	Kubeconfig string   // default: the in-cluster account
	Namespaces []string // default: all
	Selector   string
	IPVersion  string // "4" or "6"; default: that of each pod's primary address
}

type namespace struct{ name string }

func (n *namespace) UnmarshalText(text []byte) error {
	if n.name = string(text); len(validation.IsDNS1123Label(n.name)) > 0 {
		return errors.New("is not a namespace: use lower-case letters, digits and -")
	}
	return nil
}

type labelSelector struct{ text string }

func (s *labelSelector) UnmarshalText(text []byte) error {
	s.text = string(text)
	if _, err := labels.Parse(s.text); err != nil {
		return fmt.Errorf("is not a label selector such as app=vllm,tier!=test: %w", err)
	}
	return nil
}

func (l *loader) kubernetes(n *yaml.Node, spec discoverySpec, t *Target) {
	sd := spec.KubernetesSD
	if sd == nil {
		return
	}
	line := lineOf(n, "kubernetes_sd")
	if t.Template.takesHosts || spec.EachAddress {
		l.report(line, "kubernetes_sd", "finds the replicas itself, so it cannot go with each_address, file_sd or http_sd")
	}
	if len(sd.Namespaces) == 0 && holdsSecret(*t) {
		l.report(line, "kubernetes_sd.namespaces",
			"is required, since the target holds a key or a long header: whoever can label a pod anywhere could otherwise collect it")
	}
	t.Template.Kubernetes = &KubernetesSD{Kubeconfig: sd.KubeconfigFile, Selector: sd.Selector.text, IPVersion: spec.IPVersion}
	for _, namespace := range sd.Namespaces {
		if namespace.name == "" { // to the API server, that is every namespace
			l.report(lineOf(n, "kubernetes_sd.namespaces"), "kubernetes_sd.namespaces", "has an empty entry: name a namespace, or remove it")
		}
		t.Template.Kubernetes.Namespaces = append(t.Template.Kubernetes.Namespaces, namespace.name)
	}
}
