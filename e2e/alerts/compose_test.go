package alerts

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llmcanary/llmcanary/e2e/harness"
)

func TestComposeFile(t *testing.T) {
	var project struct {
		Services map[string]struct {
			Volumes []struct{ Type, Source string }
			Ports   []struct {
				HostIP string `json:"host_ip"`
			}
		}
	}
	output := succeed(t, harness.Program(t, "docker-compose"), "-f", harness.Path("deploy", "compose.yaml"), "config", "--format", "json")
	require.NoError(t, json.Unmarshal(output, &project), "%s", output)
	require.NotEmpty(t, project.Services)
	for name, service := range project.Services {
		for _, volume := range service.Volumes {
			if volume.Type == "bind" { // Docker would mount an empty folder in place of a missing file
				_, err := os.Stat(volume.Source)
				require.NoError(t, err, name)
			}
		}
		for _, port := range service.Ports {
			assert.Equal(t, "127.0.0.1", port.HostIP, name)
		}
	}
}

func TestComposeConfigs(t *testing.T) {
	folder := harness.Path("deploy", "compose")
	succeed(t, harness.Binary(t), "validate", "--config.file", filepath.Join(folder, "llmcanary", "config.yaml"))
	succeed(t, harness.Program(t, "promtool"), "check", "config", "--syntax-only", filepath.Join(folder, "prometheus.yaml"))
	succeed(t, harness.Program(t, "amtool"), "check-config", filepath.Join(folder, "alertmanager.yaml"))
}
