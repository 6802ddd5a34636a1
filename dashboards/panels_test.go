package dashboards

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestPanelsAreCompleteAndPortable(t *testing.T) {
	for _, file := range []string{"fleet.json", "target.json"} {
		data, err := os.ReadFile(file)
		require.NoError(t, err)
		var board struct {
			Panels []struct {
				Title, Description string
				Datasource         struct{ UID string }
				FieldConfig        struct{ Defaults struct{ Unit string } }
				GridPos            struct{ X, W int }
			}
		}
		require.NoError(t, json.Unmarshal(data, &board))
		require.NotEmpty(t, board.Panels)
		assert.NotContains(t, string(data), "inControlsMenu", "some versions of Grafana show nothing there")
		for _, p := range board.Panels {
			t.Run(file+"/"+p.Title, func(t *testing.T) {
				assert.NotEmpty(t, p.Description)
				assert.NotEmpty(t, p.FieldConfig.Defaults.Unit)
				assert.Equal(t, "${datasource}", p.Datasource.UID)
				assert.LessOrEqual(t, p.GridPos.X+p.GridPos.W, 24, "it runs off the grid")
			})
		}
	}
}
