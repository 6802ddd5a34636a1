package discovery

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strconv"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/llmcanary/llmcanary/internal/config"
)

const maxListBytes = 8 << 20

// group is an entry of Prometheus' file_sd and http_sd formats.
type group struct {
	Targets []string          `json:"targets" yaml:"targets"`
	Labels  map[string]string `json:"labels"  yaml:"labels"`
}

func readGroups(_ context.Context, path string) ([]group, error) {
	// Opening a pipe could block for good, and so would shutdown.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s: not a regular file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	groups, err := parseGroups(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return groups, nil
}

// fetchGroups keeps the URL and the reply out of its errors: either may hold a secret.
func fetchGroups(ctx context.Context, sd *config.HTTPSD, refresh time.Duration) (groups []group, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("http_sd: %w", err)
		}
	}()
	transport, credentials, err := sd.Client()
	if err != nil {
		return nil, err
	}
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, sd.URL, nil) // checked when it was loaded
	req.Header.Set("Accept", "application/json")
	req.Header.Set("X-Prometheus-Refresh-Interval-Seconds", strconv.FormatFloat(refresh.Seconds(), 'f', -1, 64))
	if user := req.URL.User; user != nil {
		password, _ := user.Password()
		req.SetBasicAuth(user.Username(), password)
	}
	if credentials != nil {
		if err := credentials.Authorize(ctx, req, nil); err != nil {
			return nil, err
		}
	}
	response, err := transport.RoundTrip(req)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("HTTP %d", response.StatusCode)
	}
	return parseGroups(response.Body)
}

func parseGroups(r io.Reader) ([]group, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxListBytes+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxListBytes {
		return nil, errors.New("the list is over 8 MiB")
	}
	var groups []group
	if data = bytes.TrimPrefix(data, []byte("\ufeff")); json.Valid(data) {
		decoder := json.NewDecoder(bytes.NewReader(data))
		decoder.DisallowUnknownFields()
		err = decoder.Decode(&groups)
	} else {
		decoder := yaml.NewDecoder(bytes.NewReader(data))
		decoder.KnownFields(true)
		err = decoder.Decode(&groups)
	}
	// A file that is being rewritten is empty for a moment.
	if errors.Is(err, io.EOF) {
		return nil, errors.New("it is empty; write [] for no targets")
	}
	if err != nil {
		return nil, fmt.Errorf("not a list of groups with targets and labels: %w", err)
	}
	return groups, nil
}
