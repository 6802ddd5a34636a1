// Package tutorial follows docs/tutorial.md as a reader would: it types the page's commands into
// one shell, and looks for the outputs that the page shows. Only the ports are changed.
package tutorial

import (
	"encoding/json"
	"html"
	"net/url"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llmcanary/llmcanary/e2e/harness"
)

func TestTutorial(t *testing.T) {
	source, err := os.ReadFile(harness.Path("docs", "tutorial.md"))
	require.NoError(t, err)
	mock, canary, prometheus := harness.FreeAddress(t), harness.FreeAddress(t), harness.FreeAddress(t)
	page := strings.NewReplacer("127.0.0.1:8080", mock, "127.0.0.1:9464", canary, "127.0.0.1:9090", prometheus).Replace(string(source))

	sh := startShell(t, harness.Program(t, "prometheus"), harness.Program(t, "promtool"))
	var targetURL string
	var sawBody bool
	for _, block := range regexp.MustCompile("(?ms)^```([^\n]*)\n(.*?)^```$").FindAllStringSubmatch(page, -1) {
		switch kind, text := block[1], block[2]; kind {
		case "sh":
			require.NotContains(t, sh.run(t, text), commandFailed)
		case "console":
			// The servers start in the background, so a reader may have to repeat a command too.
			command, shown, _ := strings.Cut(strings.TrimPrefix(text, "$ "), "\n")
			harness.Eventually(t, func(c *assert.CollectT) { assertShown(c, shown, sh.run(c, command)) })
		case "text annotations":
			harness.Eventually(t, func(c *assert.CollectT) {
				annotations := criticalAlert(c, "http://"+prometheus)
				for line := range strings.Lines(text) {
					name, shown, _ := strings.Cut(line, ": ")
					assertShown(c, shown, annotations[name])
				}
				targetURL = annotations["target_url"]
			})
		case "text body":
			assertShown(t, text, lastFailureBody(t, targetURL))
			sawBody = true
		default:
			t.Fatalf("nothing checks a block of kind %q", kind)
		}
	}
	assert.True(t, sawBody, "the tutorial ends at the failing bytes")
	assert.Empty(t, sh.run(t, "jobs -pr"), "the tutorial stops what it started")
}

// assertShown compares an output with the page's. Times and the width of columns may differ,
// and "..." stands for any text: within its line, or for whole lines if it is alone on one.
func assertShown(t assert.TestingT, shown, output string) {
	normalize := func(s string) string {
		s = regexp.MustCompile(`\b[\d.]+(ms|µs|s)  +`).ReplaceAllString(s, "TIME ")
		return regexp.MustCompile(` +`).ReplaceAllString(strings.TrimSpace(s), " ")
	}
	pattern := strings.NewReplacer("\n"+`\.\.\.`, `(?s:.*)`, `\.\.\.`, `.*`).Replace(regexp.QuoteMeta(normalize(shown)))
	assert.Regexp(t, "^"+pattern+"$", normalize(output))
}

// criticalAlert returns the annotations of the only critical alert.
func criticalAlert(t require.TestingT, prometheusURL string) map[string]string {
	var reply struct {
		Data struct {
			Alerts []struct{ Labels, Annotations map[string]string }
		}
	}
	require.NoError(t, json.Unmarshal([]byte(harness.Get(t, prometheusURL+"/api/v1/alerts")), &reply))
	var critical []map[string]string
	for _, alert := range reply.Data.Alerts {
		if alert.Labels["severity"] == "critical" {
			critical = append(critical, alert.Annotations)
		}
	}
	require.Len(t, critical, 1)
	return critical[0]
}

// lastFailureBody follows "Last failure" from a target's page, and returns the text under "Raw body".
func lastFailureBody(t *testing.T, targetURL string) string {
	t.Helper()
	find := func(address, expression string) string {
		match := regexp.MustCompile(expression).FindStringSubmatch(harness.Get(t, address))
		require.NotNil(t, match, "%s has no %s", address, expression)
		return html.UnescapeString(match[1])
	}
	base, err := url.Parse(targetURL)
	require.NoError(t, err)
	link, err := base.Parse(find(targetURL, `(?s)<a class="evidence" href="([^"]+)".*?Last failure`))
	require.NoError(t, err)
	return find(link.String(), `(?s)<h2>Raw body.*?<pre[^>]*>(.*?)</pre>`)
}
