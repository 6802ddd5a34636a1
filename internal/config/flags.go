package config

import (
	"reflect"
	"strings"

	"github.com/llmcanary/llmcanary/probe"
)

// Flag is a command-line flag that sets a target key.
type Flag struct {
	Name    string // without the dashes
	Key     string // a dotted path
	Hint    string // stands for the value in the help; empty for a switch
	Help    string
	Repeats bool // the key is a list
}

// TargetFlags lists the flags with which a command describes a target.
func TargetFlags(command string) []Flag {
	// These keys are declared by Prometheus, so they cannot carry our tags.
	const tls = "http_client.tls_config."
	return append(flagsOf(reflect.TypeFor[targetSpec](), "", command),
		Flag{Name: "tls.ca-file", Key: tls + "ca_file", Hint: "FILE", Help: "The CA to trust."},
		Flag{Name: "tls.cert-file", Key: tls + "cert_file", Hint: "FILE", Help: "The client's certificate."},
		Flag{Name: "tls.key-file", Key: tls + "key_file", Hint: "FILE", Help: "The client's private key."},
		Flag{Name: "tls.insecure-skip-verify", Key: tls + "insecure_skip_verify", Help: "Trust any server."},
	)
}

func flagsOf(t reflect.Type, parent, command string) []Flag {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct {
		return nil
	}
	var flags []Flag
	fields, _ := fieldsOf(t)
	for _, f := range fields {
		if only := f.Tag.Get("only"); only != "" && only != command {
			continue
		}
		key := join(parent, f.key)
		if name, hint, _ := strings.Cut(f.Tag.Get("flag"), " "); name != "" {
			flags = append(flags, Flag{
				Name: strings.TrimPrefix(name, "--"), Key: key, Hint: hint, Help: flagHelp(key, f.Tag), Repeats: f.Type.Kind() == reflect.Slice,
			})
		}
		flags = append(flags, flagsOf(f.Type, key, command)...)
	}
	return flags
}

func flagHelp(key string, tag reflect.StructTag) string {
	values := tag.Get("enum")
	if key == "api" {
		values = strings.Join(probe.APIs(), ",")
	}
	if values == "" {
		return tag.Get("help")
	}
	return "One of " + strings.ReplaceAll(values, ",", ", ") + ". " + tag.Get("help")
}
