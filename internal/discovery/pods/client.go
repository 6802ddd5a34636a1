package pods

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
)

const maxStatusBytes = 8 << 10

// client makes one Query's requests.
type client struct {
	query Query
	http  *http.Client
	url   *url.URL // of the pods
}

func newClient(q Query) (*client, error) {
	config, err := restConfig(q.Kubeconfig)
	if err != nil {
		return nil, err
	}
	config.UserAgent = "llmcanary"
	server, _, err := rest.DefaultServerUrlFor(config)
	if err != nil {
		return nil, err
	}
	c := &client{query: q, url: server.JoinPath("api/v1/pods")}
	if q.Namespace != "" {
		c.url = server.JoinPath("api/v1/namespaces", q.Namespace, "pods")
	}
	c.http, err = rest.HTTPClientFor(config)
	return c, err
}

// restConfig reads the named file and no other, where clientcmd's usual loaders fall back on defaults.
func restConfig(kubeconfig string) (*rest.Config, error) {
	if kubeconfig == "" {
		config, err := rest.InClusterConfig()
		if err != nil {
			return nil, fmt.Errorf("no service account token is mounted, and kubeconfig_file is not set: %w", err)
		}
		return config, nil
	}
	file, err := clientcmd.LoadFromFile(kubeconfig)
	if err == nil {
		err = clientcmd.ResolveLocalPaths(file)
	}
	var config *rest.Config
	if err == nil {
		config, err = clientcmd.NewNonInteractiveClientConfig(*file, "", &clientcmd.ConfigOverrides{}, nil).ClientConfig()
	}
	if clientcmd.IsEmptyConfig(err) { // its own text points to a variable that is not read here
		return nil, fmt.Errorf("kubeconfig_file %s: its current-context names no server", kubeconfig)
	}
	if err != nil {
		return nil, fmt.Errorf("kubeconfig_file %s: %w", kubeconfig, err)
	}
	return config, nil
}

// get returns the body of a good answer. verb is the right that the request needs.
func (c *client) get(ctx context.Context, verb string, params url.Values) (io.ReadCloser, error) {
	params.Set("labelSelector", c.query.Selector)
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, c.url.String()+"?"+params.Encode(), nil)
	if err != nil {
		return nil, err
	}
	req.Header.Set("Accept", "application/json")
	response, err := c.http.Do(req)
	if err != nil {
		return nil, err
	}
	if response.StatusCode == http.StatusOK {
		return response.Body, nil
	}
	defer func() { _ = response.Body.Close() }()
	refusal := &refusedError{verb: verb, namespace: c.query.Namespace}
	_ = json.NewDecoder(io.LimitReader(response.Body, maxStatusBytes)).Decode(&refusal.status) // a proxy's answer has no message
	refusal.status.Code = response.StatusCode
	return nil, refusal
}

// status is how the API server describes an error.
type status struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
}

// refusedError is an answer of the API server other than the one asked for.
type refusedError struct {
	verb, namespace string
	status          status
}

func (e *refusedError) Error() string {
	where := "all namespaces"
	if e.namespace != "" {
		where = fmt.Sprintf("the namespace %q", e.namespace)
	}
	problem := "cannot"
	if e.status.Code == http.StatusForbidden {
		problem = "the account lacks the right to"
	}
	return fmt.Sprintf("%s %s pods in %s: HTTP %d %s", problem, e.verb, where, e.status.Code, e.status.Message)
}
