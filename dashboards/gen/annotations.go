package main

import (
	"github.com/grafana/grafana-foundation-sdk/go/dashboard"
)

func annotation(name, color, expr string) *dashboard.AnnotationQueryBuilder {
	return dashboard.NewAnnotationQueryBuilder().Name(name).IconColor(color).Datasource(datasource()).Expr(expr).Step("60s")
}

// pages marks the time that each page was open. One about a prober or a template has no
// target, and shows whichever is selected.
func pages() *dashboard.AnnotationQueryBuilder {
	const firing = `ALERTS{alertname=~"LLM.+",severity="critical",alertstate="firing",team=~"$team|",`
	return annotation("Pages", "red", firing+`target=~"$target"}`+"\nor "+firing+`target=""}`).
		TitleFormat("{{alertname}}").TagKeys("target,template,team,job")
}

// reloads marks each time that a prober loaded its config, at a start too.
func reloads() *dashboard.AnnotationQueryBuilder {
	return annotation("Config reloads", "blue", `1000 * llmcanary_config_last_reload_success_timestamp_seconds{instance=~"$prober"}`).
		UseValueForTime(true).TitleFormat("Config loaded").TextFormat("{{instance}}")
}
