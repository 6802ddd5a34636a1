package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestReportSaysWhatIsWrong(t *testing.T) {
	const token = "9fK2mQ7xT4vB8nZ1"
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.Header.Get("Authorization") != "Bearer "+token:
			http.Error(w, "no", http.StatusUnauthorized)
		case strings.HasPrefix(r.URL.Path, "/page/"):
			fmt.Fprint(w, "<html>")
		case strings.HasPrefix(r.URL.Path, "/echo/"):
			w.WriteHeader(http.StatusUnprocessableEntity)
			fmt.Fprintf(w, `{"status":"error","errorType":"execution","error":"not for %s"}`, token)
		default:
			fmt.Fprint(w, `{"status":"success","data":{"resultType":"matrix","result":[]}}`)
		}
	}))
	defer server.Close()
	settings := filepath.Join(t.TempDir(), "http.yaml")
	require.NoError(t, os.WriteFile(settings, []byte("authorization: {credentials: "+token+"}"), 0o600))

	const day = " --from 2025-01-01 --to 2025-01-02"
	for line, want := range map[string]struct {
		code int
		says string
	}{
		"URL":                                       {2, "give --month"},
		"URL --month 11":                            {2, "--month: want"},
		"URL --month 2025-01" + day:                 {2, "cannot be used with"},
		"URL --from 2025-01-02 --to 2025-01-02":     {2, "--to must be after"},
		"URL --from soon --to 2025-01-02":           {2, "--from: want"},
		"URL --month 2999-01":                       {2, "must have begun"},
		"URL --from 0001-01-01 --to 2025-01-01":     {2, "five years"},
		"URL --time-zone Mars" + day:                {2, "--time-zone"},
		"URL --label team" + day:                    {2, "--label"},
		"URL --label outcome!=rate_limited" + day:   {2, "picks some of a target's series"},
		"URL --label slo=availability" + day:        {2, "picks some of a target's series"},
		"URL --output xml" + day:                    {2, "--output"},
		"URL --http.config.file missing.yaml" + day: {2, "missing.yaml"},
		"localhost:9090" + day:                      {2, "--prometheus: want"},
		"URL" + day:                                 {1, "401; check --prometheus and --http.config.file"},
		"URL/page AUTH" + day:                       {1, "not from Prometheus' API"},
		"URL/echo AUTH" + day:                       {1, "not for [redacted]"},
		"URL AUTH" + day:                            {1, "has no probes of that period"},
	} {
		args := strings.Fields("report --prometheus " + line)
		for i, arg := range args {
			args[i] = strings.NewReplacer("URL", server.URL, "AUTH", "--http.config.file="+settings).Replace(arg)
		}
		var stdout, stderr strings.Builder
		assert.Equal(t, want.code, run(t.Context(), args, &stdout, &stderr), line)
		assert.Contains(t, stderr.String(), want.says, line)
		assert.Empty(t, stdout.String(), line)
	}
}
