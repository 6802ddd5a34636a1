// Package kubernetes tests the Helm chart and kubernetes_sd against a real API server.
// There is no kubelet, so the tests run a pod's containers as plain processes.
package kubernetes

import (
	"bytes"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llmcanary/llmcanary/e2e/harness"
)

const (
	namespace = "canary"
	// The module holds the operator's real CRDs.
	operatorModule = "github.com/prometheus-operator/prometheus-operator@v0.92.1"
)

// client runs helm and kubectl with an environment of its own, so that they
// cannot reach the developer's cluster.
type client struct{ env []string }

func newClient(t *testing.T, kubeconfig string) client {
	return client{[]string{"HOME=" + t.TempDir(), "KUBECONFIG=" + harness.WriteFile(t, "kubeconfig", kubeconfig)}}
}

func (c client) try(t *testing.T, program string, args ...string) (stdout, stderr string, err error) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), harness.Program(t, program), args...)
	var out, errOut bytes.Buffer
	cmd.Env, cmd.Stdout, cmd.Stderr = c.env, &out, &errOut
	err = cmd.Run()
	return out.String(), errOut.String(), err
}

func (c client) kubectl(t *testing.T, args ...string) string {
	t.Helper()
	stdout, stderr, err := c.try(t, "kubectl", args...)
	require.NoError(t, err, "kubectl %v: %s", args, stderr)
	return stdout
}

// get decodes an object, such as "configmap/llmcanary", as the API server stored it.
func get[T any](t *testing.T, c client, name string) (object T) {
	t.Helper()
	require.NoError(t, json.Unmarshal([]byte(c.kubectl(t, "get", name, "--output=json")), &object))
	return object
}

func chart() string { return harness.Path("deploy", "helm", "llmcanary") }

// deploy installs or upgrades the release "llmcanary", and returns what Helm warned of.
func (c client) deploy(t *testing.T, flags ...string) (warnings string) {
	t.Helper()
	_, stderr, err := c.try(t, "helm", append([]string{"upgrade", "--install", "llmcanary", chart()}, flags...)...)
	require.NoError(t, err, stderr)
	return stderr
}

// cluster is an API server, and its administrator's client.
type cluster struct {
	client
	apiServer      *harness.Process
	address, certs string
	flags          []string
}

// startCluster starts etcd and an API server with one namespace, under the restricted profile.
func startCluster(t *testing.T) *cluster {
	etcdAddress, peer := harness.FreeAddress(t), "http://"+harness.FreeAddress(t)
	etcd := harness.Serve(t, exec.Command(harness.Program(t, "etcd"), "--data-dir", filepath.Join(t.TempDir(), "etcd"),
		"--listen-client-urls", "http://"+etcdAddress, "--advertise-client-urls", "http://"+etcdAddress,
		"--listen-peer-urls", peer, "--initial-advertise-peer-urls", peer, "--initial-cluster", "default="+peer,
	), etcdAddress, "/health")

	key, err := rsa.GenerateKey(rand.Reader, 2048)
	require.NoError(t, err)
	keyFile := harness.WriteFile(t, "key.pem", string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)})))
	address, token, certs := harness.FreeAddress(t), rand.Text(), t.TempDir()
	host, port, err := net.SplitHostPort(address)
	require.NoError(t, err)
	c := &cluster{address: address, certs: certs, flags: []string{
		"--etcd-servers", etcd.URL, "--bind-address", host, "--advertise-address", host, "--secure-port", port, "--cert-dir", certs,
		"--token-auth-file", harness.WriteFile(t, "tokens.csv", token+",admin,1,system:masters\n"), "--authorization-mode", "RBAC",
		"--service-account-key-file", keyFile, "--service-account-signing-key-file", keyFile, "--service-account-issuer", "e2e",
		"--service-cluster-ip-range", "10.0.0.0/24", "--endpoint-reconciler-type", "none",
		"--disable-admission-plugins", "ServiceAccount", // no controller makes the default accounts
	}}
	c.client = newClient(t, c.kubeconfig(token))
	c.startAPIServer(t)
	c.kubectl(t, "create", "namespace", namespace)
	c.kubectl(t, "label", "namespace", namespace, "pod-security.kubernetes.io/warn=restricted")
	return c
}

func (c *cluster) startAPIServer(t *testing.T) {
	c.apiServer = harness.Start(t, exec.Command(harness.Program(t, "kube-apiserver"), c.flags...))
	harness.Program(t, "kubectl") // A skip must not happen inside Eventually.
	harness.Eventually(t, func(collect *assert.CollectT) {
		_, stderr, err := c.try(t, "kubectl", "get", "--raw=/readyz")
		assert.NoError(collect, err, stderr)
	})
}

func (c *cluster) kubeconfig(token string) string {
	return fmt.Sprintf(`
apiVersion: v1
kind: Config
current-context: e2e
clusters: [{name: e2e, cluster: {server: "https://%s", certificate-authority: %q}}]
users: [{name: e2e, user: {token: %q}}]
contexts: [{name: e2e, context: {cluster: e2e, user: e2e, namespace: %s}}]
`, c.address, filepath.Join(c.certs, "apiserver.crt"), token, namespace)
}

func (c client) installOperatorCRDs(t *testing.T) {
	download := exec.CommandContext(t.Context(), "go", "mod", "download", "-json", operatorModule)
	download.Dir, download.Stderr = t.TempDir(), os.Stderr
	out, err := download.Output()
	require.NoError(t, err, "%s", out)
	var module struct{ Dir string }
	require.NoError(t, json.Unmarshal(out, &module))
	for _, kind := range []string{"servicemonitors", "prometheusrules"} {
		c.kubectl(t, "create", "--filename", filepath.Join(module.Dir, "example", "prometheus-operator-crd", "monitoring.coreos.com_"+kind+".yaml"))
	}
	// Helm asks discovery, which learns of a CRD a moment after it is stored.
	harness.Eventually(t, func(collect *assert.CollectT) {
		served, _, _ := c.try(t, "kubectl", "api-resources", "--api-group=monitoring.coreos.com")
		assert.Contains(collect, served, "ServiceMonitor")
		assert.Contains(collect, served, "PrometheusRule")
	})
}
