// Package ruletest writes the promtool tests of the rules. A scenario says how targets
// behave and which alerts must follow; a model of the exporter turns it into series.
// Any alert that a scenario does not name fails it, and so does one that fires twice.
package ruletest

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
)

type (
	labels = map[string]string
	object = map[string]any
)

type scenario struct {
	name    string
	length  time.Duration
	targets []target
	others  []source // default: the prober "a", running
	alerts  []alert
	values  []value
}

// alert is one that must fire exactly once.
type alert struct {
	name, severity string
	labels         labels // group is by default the template or the target
	starts         between
	ends           between // zero: it is still firing at the end
	says           []message
}

// between includes both its ends.
type between [2]time.Duration

func at(t time.Duration) between { return between{t, t} }

// message holds an alert's templated annotations at a time when no other of its name fires.
type message struct {
	at          time.Duration
	annotations labels
}

// value is an expression that must lie between two numbers at the end.
type value struct {
	expr      string
	low, high float64
}

// Files returns the content of each test file by its name. The rules supply the
// names of their groups and the annotations that are plain text.
func Files(rulesYAML []byte) (map[string][]byte, error) {
	var rules ruleFile
	if err := yaml.Unmarshal(rulesYAML, &rules); err != nil {
		return nil, fmt.Errorf("reading the rules: %w", err)
	}
	files := map[string][]byte{}
	for name, file := range map[string]struct {
		step      time.Duration
		scenarios []scenario
	}{
		"outages_test.yaml":  {30 * sec, outages()},
		"fleets_test.yaml":   {m, fleets()},
		"paging_test.yaml":   {30 * sec, paging()},
		"warnings_test.yaml": {m, warnings()},
		"hours_test.yaml":    {2 * m, hours()},
	} {
		var tests []object
		for _, s := range file.scenarios {
			tests = append(tests, s.test(file.step, rules))
		}
		out := bytes.NewBufferString("# Generated from gen/ruletest by `make generate`. DO NOT EDIT.\n")
		encoder := yaml.NewEncoder(out)
		encoder.SetIndent(2)
		if err := encoder.Encode(object{
			"rule_files": []string{"rules.yaml"}, "evaluation_interval": file.step.String(),
			"group_eval_order": rules.groupNames(), "tests": tests,
		}); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		files[name] = out.Bytes()
	}
	return files, nil
}

type ruleFile struct {
	Groups []struct {
		Name  string
		Rules []struct {
			Alert       string
			Annotations labels
		}
	}
}

func (f ruleFile) groupNames() (names []string) {
	for _, group := range f.Groups {
		names = append(names, group.Name)
	}
	return names
}

func (f ruleFile) annotations(alert string, templated labels) labels {
	all := labels{}
	for _, group := range f.Groups {
		for _, rule := range group.Rules {
			if rule.Alert == alert {
				maps.Copy(all, rule.Annotations)
			}
		}
	}
	maps.Copy(all, templated)
	return all
}

func (s scenario) test(step time.Duration, rules ruleFile) object {
	var checks, messages []object
	fired := []object{}
	for _, a := range s.alerts {
		checks = append(checks, a.checks(step, s.length)...)
		fired = append(fired, object{"labels": a.selector(), "value": 1})
		for _, said := range a.says {
			messages = append(messages, object{"alertname": a.name, "eval_time": said.at.String(), "exp_alerts": []object{{
				"exp_labels": a.allLabels(), "exp_annotations": rules.annotations(a.name, said.annotations),
			}}})
		}
	}
	checks = append(checks, object{
		"expr":      `group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))`,
		"eval_time": s.length.String(), "exp_samples": fired,
	})
	for _, v := range s.values {
		checks = append(checks, holds(s.length, fmt.Sprintf("count(%s >= %g <= %g)", v.expr, v.low, v.high)))
	}
	return object{
		"name": s.name, "interval": step.String(), "input_series": s.series(step),
		"promql_expr_test": checks, "alert_rule_test": messages,
	}
}

func (a alert) allLabels() labels {
	all := labels{"severity": a.severity}
	if group := cmp.Or(a.labels["template"], a.labels["target"]); group != "" {
		all["group"] = group
	}
	maps.Copy(all, a.labels)
	return all
}

func (a alert) selector(more ...string) string {
	matchers := []string{fmt.Sprintf("alertname=%q", a.name)}
	all := a.allLabels()
	for _, name := range slices.Sorted(maps.Keys(all)) {
		matchers = append(matchers, fmt.Sprintf("%s=%q", name, all[name]))
	}
	return "{" + strings.Join(append(matchers, more...), ",") + "}"
}

// checks compare the first and last times that the alert fired with their bounds, and look for a gap.
func (a alert) checks(step, length time.Duration) []object {
	times := fmt.Sprintf("timestamp(ALERTS%s)[%s:%s]", a.selector(`alertstate="firing"`), length+step, step)
	first, last := "min_over_time("+times+")", "max_over_time("+times+")"
	ends := cmp.Or(a.ends, at(length+step))
	within := func(expr string, low, high time.Duration) object {
		// A miss shows the time, in seconds.
		return object{"eval_time": length.String(), "exp_samples": []object{},
			"expr": fmt.Sprintf("%[1]s < %[2]g or %[1]s > %[3]g", expr, low.Seconds(), high.Seconds())}
	}
	return []object{
		within(first, a.starts[0], a.starts[1]),
		within(last, ends[0]-step, ends[1]-step),
		holds(length, fmt.Sprintf("count(%s - %s == %g * (count_over_time(%s) - 1))", last, first, step.Seconds(), times)),
	}
}

func holds(at time.Duration, count string) object {
	return object{"expr": count, "eval_time": at.String(), "exp_samples": []object{{"labels": "{}", "value": 1}}}
}
