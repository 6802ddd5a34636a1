package kubernetes

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llmcanary/llmcanary/e2e/harness"
)

type statefulSet struct {
	Metadata struct{ Generation int }
	Spec     struct {
		Replicas             int
		VolumeClaimTemplates []struct{ Metadata struct{ Name string } }
		Template             struct{ Spec podSpec }
	}
}

type podSpec struct {
	AutomountServiceAccountToken bool
	Containers                   []container
	Volumes                      []struct {
		Name      string
		EmptyDir  *struct{}
		ConfigMap struct{ Name string }
		Secret    struct{ SecretName string }
	}
}

type container struct {
	Args []string
	Env  []struct {
		Name, Value string
		ValueFrom   struct {
			FieldRef     struct{ FieldPath string }
			SecretKeyRef struct{ Name, Key string }
		}
	}
	VolumeMounts                                []struct{ Name, MountPath, SubPath string }
	StartupProbe, LivenessProbe, ReadinessProbe struct{ HTTPGet struct{ Path string } }
}

type (
	configMap struct{ Data map[string]string }
	secret    struct{ Data map[string][]byte }
)

// startPod does the kubelet's work for one pod of the stored StatefulSet, with the real binary:
// it fills volumes and variables, validates the config, starts the containers and asks the probes.
// Only the paths under /etc and /var and the two fixed ports are replaced.
func startPod(t *testing.T, c client, index int) *harness.Process {
	t.Helper()
	spec := get[statefulSet](t, c, "statefulset/llmcanary").Spec.Template.Spec
	prober, root, address := spec.Containers[0], t.TempDir(), harness.FreeAddress(t)
	local := strings.NewReplacer("/etc/llmcanary", root, "/var/lib/llmcanary", filepath.Join(root, "storage"), "=:9464", "="+address, "127.0.0.1:8000", harness.FreeAddress(t))

	for _, mount := range prober.VolumeMounts {
		require.Empty(t, mount.SubPath, "a subPath mount is never updated")
		dir := local.Replace(mount.MountPath)
		require.True(t, strings.HasPrefix(dir, root), dir)
		require.NoError(t, os.MkdirAll(dir, 0o700))
		for name, content := range volume(t, c, spec, mount.Name) {
			require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(local.Replace(content)), 0o600))
		}
	}
	command := func(of container, args ...string) *exec.Cmd {
		env := environment(t, c, of, index)
		cmd := exec.Command(harness.Binary(t))
		cmd.Env = append([]string{"AWS_EC2_METADATA_DISABLED=true"}, env...)
		for _, arg := range args {
			for _, variable := range env {
				name, value, _ := strings.Cut(variable, "=")
				arg = strings.ReplaceAll(arg, "$("+name+")", value)
			}
			cmd.Args = append(cmd.Args, local.Replace(arg))
		}
		return cmd
	}

	configFlag := slices.IndexFunc(prober.Args, func(arg string) bool { return strings.HasPrefix(arg, "--config.file=") })
	out, err := command(prober, "validate", prober.Args[configFlag]).CombinedOutput()
	require.NoError(t, err, "%s", out)

	for _, sidecar := range spec.Containers[1:] {
		p := harness.Start(t, command(sidecar, sidecar.Args...))
		harness.Eventually(t, func(collect *assert.CollectT) { assert.Contains(collect, p.Log(), "http://127.0.0.1:") })
	}
	require.Contains(t, prober.Args, "--web.listen-address=:9464", "or it would not be moved to loopback")
	p := harness.Serve(t, command(prober, prober.Args...), address, prober.ReadinessProbe.HTTPGet.Path)
	harness.Get(t, p.URL+prober.StartupProbe.HTTPGet.Path)
	harness.Get(t, p.URL+prober.LivenessProbe.HTTPGet.Path)
	return p
}

// volume returns the files of a ConfigMap or Secret volume.
func volume(t *testing.T, c client, spec podSpec, name string) map[string]string {
	for _, v := range spec.Volumes {
		if v.Name != name {
			continue
		}
		if v.EmptyDir != nil {
			return nil
		}
		if v.ConfigMap.Name != "" {
			return get[configMap](t, c, "configmap/"+v.ConfigMap.Name).Data
		}
		files := map[string]string{}
		for key, value := range get[secret](t, c, "secret/"+v.Secret.SecretName).Data {
			files[key] = string(value)
		}
		return files
	}
	t.Fatalf("no volume is named %s", name)
	return nil
}

func environment(t *testing.T, c client, of container, index int) (env []string) {
	fields := map[string]string{
		"metadata.name": fmt.Sprintf("llmcanary-%d", index),
		"metadata.labels['apps.kubernetes.io/pod-index']": strconv.Itoa(index),
	}
	for _, variable := range of.Env {
		value := variable.Value
		if path := variable.ValueFrom.FieldRef.FieldPath; path != "" {
			value = fields[path]
		}
		if ref := variable.ValueFrom.SecretKeyRef; ref.Name != "" {
			value = string(get[secret](t, c, "secret/"+ref.Name).Data[ref.Key])
		}
		env = append(env, variable.Name+"="+value)
	}
	return env
}
