package main

import (
	"context"
	"io"

	"github.com/alecthomas/kingpin/v2"

	"github.com/llmcanary/llmcanary/internal/config"
	"github.com/llmcanary/llmcanary/internal/forecast"
)

const validateHelp = `Report every mistake in a config, and what it would spend.

Nothing is sent. The exit code is 0, or 2 if there is a mistake.

Example:
  llmcanary validate --config.file config.yaml`

func addValidate(app *kingpin.Application) command {
	clause := app.Command("validate", validateHelp)
	file := clause.Flag("config.file", "The config to check.").PlaceHolder("FILE").Required().String()

	return command{clause, func(_ context.Context, stdout, _ io.Writer) error {
		cfg, err := config.Load(*file)
		if err != nil {
			return usageError{err}
		}
		return forecast.Write(stdout, cfg)
	}}
}
