package config

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestMistakesAboutReplicas(t *testing.T) {
	for keys, want := range map[string]string{
		"replicas: true":                            "replicas: needs file_sd or http_sd",
		"kubernetes_sd: {}, api_key: k":             "kubernetes_sd.namespaces: is required, since the target holds a key",
		"kubernetes_sd: {}, each_address: true":     "kubernetes_sd: finds the replicas itself",
		"kubernetes_sd: {}, file_sd: {files: f}":    "kubernetes_sd: finds the replicas itself",
		"kubernetes_sd: {selector: 'a in b'}":       "is not a label selector",
		"kubernetes_sd: {namespaces: [../secrets]}": "is not a namespace",
		"kubernetes_sd: {namespaces: [llm, ~]}":     "has an empty entry",
		"kubernetes_sd: {namespaces: ['']}":         "is not a namespace",
	} {
		_, err := Parse("c.yaml", []byte("targets:\n- {name: n, url: 'http://h', model: m, "+keys+"}"))
		require.ErrorContains(t, err, "c.yaml:2: ", keys)
		assert.ErrorContains(t, err, want, keys)
	}
}
