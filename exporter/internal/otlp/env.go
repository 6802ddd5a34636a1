package otlp

import (
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/http/httpguts"
)

const (
	envPrefix           = "OTEL_EXPORTER_OTLP_"
	temporalityVariable = envPrefix + "METRICS_TEMPORALITY_PREFERENCE"
)

func getenv(name string) string { return strings.TrimSpace(os.Getenv(name)) }

func (s signal) exporterVariable() string { return "OTEL_" + strings.ToUpper(string(s)) + "_EXPORTER" }

func (s signal) ownVariable(setting string) string {
	return envPrefix + strings.ToUpper(string(s)) + "_" + setting
}

// variable names the variable that a setting is read from: the signal's own, or the shared one.
func (s signal) variable(setting string) string {
	if own := s.ownVariable(setting); getenv(own) != "" {
		return own
	}
	return envPrefix + setting
}

func (s signal) env(setting string) string { return getenv(s.variable(setting)) }

// origin names where a setting came from, given its value in the config.
func (s signal) origin(configured, setting string) string {
	if configured != "" {
		return strings.ToLower(setting)
	}
	return s.variable(setting)
}

// checkEnvironment returns an error for each malformed variable that exports can do
// without. Endpoints, protocols and certificates are judged where they are used.
func checkEnvironment() []error {
	checks := map[string]func(string) error{
		"OTEL_SDK_DISABLED":           oneOf("true", "false"),
		"OTEL_RESOURCE_ATTRIBUTES":    pairs(func(name, _ string) bool { return name != "" }),
		"OTEL_METRIC_EXPORT_INTERVAL": milliseconds,
		"OTEL_TRACES_SAMPLER": oneOf("always_on", "always_off", "traceidratio",
			"parentbased_always_on", "parentbased_always_off", "parentbased_traceidratio"),
		temporalityVariable: oneOf(string(cumulative), string(delta), string(lowMemory)),
	}
	if samplerFromEnv() == "traceidratio" {
		checks["OTEL_TRACES_SAMPLER_ARG"] = ratio
	}
	for setting, check := range map[string]func(string) error{
		"HEADERS":     pairs(isHeader),
		"COMPRESSION": oneOf("gzip", "none"),
		"INSECURE":    oneOf("true", "false"),
		"TIMEOUT":     milliseconds,
	} {
		for _, name := range []string{envPrefix + setting, signalTraces.ownVariable(setting), signalMetrics.ownVariable(setting)} {
			checks[name] = check
		}
	}
	for _, s := range []signal{signalTraces, signalMetrics} {
		checks[s.exporterVariable()] = listOf(oneOf("otlp", "none", "console", "logging", "prometheus", "zipkin", "jaeger"))
	}

	var errs []error
	for _, name := range slices.Sorted(maps.Keys(checks)) {
		if value := getenv(name); value != "" {
			if err := checks[name](value); err != nil {
				errs = append(errs, fmt.Errorf("%s: %w", name, err))
			}
		}
	}
	return errs
}

func samplerFromEnv() string {
	return strings.TrimPrefix(strings.ToLower(getenv("OTEL_TRACES_SAMPLER")), "parentbased_")
}

func oneOf(choices ...string) func(string) error {
	return func(value string) error {
		if !slices.Contains(choices, strings.ToLower(value)) {
			return fmt.Errorf("%q is not one of %s", value, strings.Join(choices, ", "))
		}
		return nil
	}
}

func listOf(check func(string) error) func(string) error {
	return func(list string) error {
		for item := range strings.SplitSeq(list, ",") {
			if err := check(strings.TrimSpace(item)); err != nil {
				return err
			}
		}
		return nil
	}
}

func milliseconds(value string) error {
	if _, err := strconv.ParseUint(value, 10, 31); err != nil {
		return fmt.Errorf("%q is not a number of milliseconds, such as 10000", value)
	}
	return nil
}

func ratio(value string) error {
	if r, err := strconv.ParseFloat(value, 64); err != nil || !(r >= 0 && r <= 1) {
		return fmt.Errorf("%q is not a number between 0 and 1", value)
	}
	return nil
}

func isHeader(name, value string) bool {
	return httpguts.ValidHeaderFieldName(name) && httpguts.ValidHeaderFieldValue(value)
}

// pairs checks a list like a=1,b=2. Its errors quote nothing, since a header is a secret.
func pairs(valid func(name, value string) bool) func(string) error {
	check := func(entry string) error {
		name, escaped, found := strings.Cut(entry, "=")
		switch value, err := url.PathUnescape(escaped); {
		case !found:
			return errors.New("has no =: write name=value, with commas between entries")
		case err != nil:
			return errors.New("has a % that starts no escape: write it as %25")
		case !valid(strings.TrimSpace(name), strings.TrimSpace(value)):
			return errors.New("has no name, or a character that is not allowed")
		}
		return nil
	}
	return func(list string) error {
		for i, entry := range strings.Split(list, ",") {
			if err := check(entry); err != nil && strings.TrimSpace(entry) != "" {
				return fmt.Errorf("entry %d %w", i+1, err)
			}
		}
		return nil
	}
}
