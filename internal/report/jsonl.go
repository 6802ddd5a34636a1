package report

import (
	"encoding/json"
	"io"

	"github.com/llmcanary/llmcanary/internal/render"
)

func writeLine(w io.Writer, v any) error {
	data, err := json.Marshal(v)
	if err != nil {
		return err
	}
	return render.WriteJSON(w, data)
}

// writeLastLine adds nothing without a baseline, so that every line is a Result.
func writeLastLine(w io.Writer, r *Report) error {
	if len(r.Comparisons) == 0 {
		return nil
	}
	return writeLine(w, map[string]any{"comparisons": r.Comparisons})
}
