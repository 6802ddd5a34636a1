package release

import (
	"crypto/sha256"
	"crypto/x509"
	"encoding/json"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type descriptor struct {
	Digest      string
	Annotations map[string]string
}

// image follows the OCI layout by hand, apart from the library that wrote it.
func image(t *testing.T, path string) {
	layout, root := t.TempDir(), t.TempDir()
	run(t, layout, "tar", "-xf", path)
	blob := func(d descriptor) string {
		file := filepath.Join(layout, "blobs", strings.Replace(d.Digest, ":", "/", 1))
		require.Equal(t, d.Digest, fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(read(t, file)))))
		return file
	}
	decode := func(file string, into any) { require.NoError(t, json.Unmarshal([]byte(read(t, file)), into)) }

	var top, platforms struct{ Manifests []descriptor }
	decode(filepath.Join(layout, "index.json"), &top)
	require.Len(t, top.Manifests, 1)
	assert.Equal(t, version, top.Manifests[0].Annotations["org.opencontainers.image.ref.name"])
	decode(blob(top.Manifests[0]), &platforms)
	require.Len(t, platforms.Manifests, 1)

	var manifest struct {
		Config descriptor
		Layers []descriptor
	}
	decode(blob(platforms.Manifests[0]), &manifest)
	for _, layer := range manifest.Layers {
		run(t, root, "tar", "-xf", blob(layer))
	}
	assert.Regexp(t, `65532/65532 .* var/lib/llmcanary/`, run(t, root, "tar", "-tvf", blob(manifest.Layers[0])), "a volume takes this owner")
	var config struct {
		Architecture string
		Config       struct {
			User       string
			Entrypoint []string
		}
	}
	decode(blob(manifest.Config), &config)
	assert.Equal(t, runtime.GOARCH, config.Architecture)
	assert.Equal(t, "65532:65532", config.Config.User)
	require.Len(t, config.Config.Entrypoint, 1)
	checkBinary(t, filepath.Join(root, config.Config.Entrypoint[0]))

	roots := read(t, root, "etc/ssl/certs/ca-certificates.crt")
	assert.True(t, x509.NewCertPool().AppendCertsFromPEM([]byte(roots)))
	assert.Greater(t, strings.Count(roots, "BEGIN CERTIFICATE"), 50)
}
