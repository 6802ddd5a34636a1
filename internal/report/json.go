package report

import (
	"encoding/json"
	"io"

	"github.com/llmcanary/llmcanary/internal/render"
)

func writeJSON(w io.Writer, r *Report) error {
	data, err := json.MarshalIndent(r, "", "  ")
	if err != nil {
		return err
	}
	return render.WriteJSON(w, data)
}
