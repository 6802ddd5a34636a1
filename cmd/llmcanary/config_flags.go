package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/alecthomas/kingpin/v2"

	"github.com/llmcanary/llmcanary/internal/config"
)

// configFlags holds the flags that say where the config comes from.
type configFlags struct {
	paths, set []string
	target     *targetFlags // nil if the command has none
}

func (c *configFlags) addFile(cmd *kingpin.CmdClause) *kingpin.FlagClause {
	flag := cmd.Flag("config.file", "A config file, a folder of them, or a glob in quotes. Repeatable.").PlaceHolder("PATH")
	flag.StringsVar(&c.paths)
	cmd.Flag("set", "Set a key over the files and the environment, as in defaults.interval=10s. Repeatable.").PlaceHolder("KEY=VALUE").StringsVar(&c.set)
	return flag
}

// sources returns the layers of the config. verb says what the command does, for an error.
func (c *configFlags) sources(verb string) (config.Sources, error) {
	s := config.Sources{Paths: c.paths, Environ: os.Environ(), Set: c.set}
	switch hasTarget := c.target != nil && len(c.target.given) > 0; {
	case hasTarget && len(c.paths) > 0:
		return s, fmt.Errorf("%s cannot be used with --config.file: describe the target in the file, or use --set defaults.KEY=VALUE",
			strings.Join(c.target.given, ", "))
	case hasTarget:
		s.Target = c.target.values
	case len(c.paths) == 0:
		return s, fmt.Errorf("nothing to %s: give --url and --model, or --config.file", verb)
	}
	return s, nil
}
