package ruletest

import (
	"fmt"
	"slices"
	"time"
)

// paging has the scenarios of the settings that say who is paged, and when.
func paging() []scenario {
	return slices.Concat(routes(), quorums(), blame(), confirmations(), probeJobs())
}

const search = `,team="search"`

func (a alert) to(team, group string) alert { return a.with("team", team).with("group", group) }

func routes() []scenario {
	down, still := script{5 * m: failing("connect")}, between{}
	member, gone := &settings{template: "org/gw"}, script{5 * m: failing("connect"), 10 * m: nil}
	short := func(template string, more ...source) []source {
		return append(more, running("a"),
			gauge(ofTemplate("targets", "a", template), levels{0: 2, 10 * m: 0}), gauge(ofTemplate("min_targets", "a", template), levels{0: 1}))
	}
	paged := at(6*m + 30*sec)
	return []scenario{{
		name: "alerts carry the team and the group", length: 10 * m,
		targets: []target{
			{name: "own", labels: search, alerts: &settings{}, script: down},
			{name: "grouped", labels: search + `,group="mine"`, alerts: &settings{group: "eu"}, script: down},
			{name: "org/gw/a", alerts: member, script: down},
			{name: "scraped by another team", labels: `,team="platform",exported_team="search"`, alerts: &settings{}, script: down},
			{name: "key", labels: search, alerts: &settings{group: "eu"}, script: script{5 * m: failing("auth")}},
		},
		alerts: []alert{
			page("own", paged, still).to("search", "own"),
			page("grouped", paged, still).to("search", "eu"),
			page("org/gw/a", paged, still).with("group", "org/gw"),
			page("scraped by another team", paged, still).with("team", "search"),
			warning("LLMProbeFailsOnOurSide", "key", paged, still).to("search", "eu"),
		},
	}, {
		name: "where probers disagree one wins, and an open page outlasts it", length: 20 * m,
		others: []source{running("a"), running("b")},
		targets: []target{
			{name: "x", instance: "a", labels: search, alerts: &settings{group: "one", rank: 2}, script: gone},
			{name: "x", instance: "b", labels: `,team="ads"`, alerts: &settings{group: "two", rank: 1}, script: down},
			{name: "y", instance: "a", labels: `,team="ads"`, alerts: &settings{group: "two", rank: 1}, script: down},
			{name: "y", instance: "b", labels: search, alerts: &settings{group: "one", rank: 2}, script: script{0: nil, 2 * m: healthy}},
		},
		alerts: []alert{page("x", paged, still).to("search", "one"), page("y", paged, still).to("search", "one")},
	}, {
		name: "a template with a slash in its name pages once", length: 20 * m, others: short("org/gw"),
		targets: []target{{name: "org/gw/meta/llama", labels: search, alerts: member, script: gone}},
		alerts:  []alert{page("org/gw/meta/llama", paged, still).to("search", "org/gw")},
	}, {
		name: "so it does beside an exporter that states no routes", length: 20 * m,
		others:  short("org/gw", gauge(ofTemplate("targets", "a", "org"), levels{0: 1})),
		targets: []target{{name: "org/gw/meta/llama", labels: search + `,group="mine"`, script: gone}},
		alerts:  []alert{page("org/gw/meta/llama", paged, still).to("search", "org/gw")},
	}, {
		name: "a template without targets has its team and group", length: 15 * m,
		others: short("pool", gauge(`llmcanary_discovery_alert_route{job="probes",instance="a",template="pool",team="search",alert_group="eu"}`, levels{0: 100})),
		alerts: []alert{alert{"LLMDiscoveryBelowMinimum", "critical", labels{"template": "pool"}, at(12 * m), still, nil}.to("search", "eu")},
	}, {
		name: "beside an exporter that states no routes, it has the team that its targets had", length: 15 * m, others: short("pool"),
		targets: []target{{name: "pool/x", labels: search, script: script{10 * m: nil}}},
		alerts:  []alert{alert{"LLMDiscoveryBelowMinimum", "critical", labels{"template": "pool"}, at(12 * m), still, nil}.to("search", "pool")},
	}, {
		name: "a sick replica is named by its pod, whoever sets the label pod", length: 20 * m,
		others: []source{
			running("a"),
			gauge(`llmcanary_replica_info{target="chat",address="1",pod_namespace="llm",pod="vllm-0",node="gpu-1"}`, levels{0: 1, 10 * m: unlisted}),
			gauge(`llmcanary_replica_info{target="chat",address="1",pod_namespace="llm",pod="llmcanary-0",exported_pod="vllm-0",node="gpu-1"}`, levels{10 * m: 1}),
		},
		targets: []target{{name: "chat", address: "1", script: down}, {name: "chat", address: "2"}},
		alerts: []alert{replica("chat", "1", paged, still,
			saying(8*m, "Replica 1 (pod llm/vllm-0 on gpu-1) of chat is unhealthy: connect").and("description", "Other replicas still answer. Seen by: a"),
			saying(12*m, "Replica 1 (pod llm/vllm-0 on gpu-1) of chat is unhealthy: connect").and("description", "Other replicas still answer. Seen by: a"))},
	}}
}

func quorums() []scenario {
	refused, still := failing("connect"), between{}
	down, paged := script{10 * m: refused}, at(11*m+30*sec)
	pair := func(name string, needed float64, a, b script) []target {
		s := &settings{minProbers: needed}
		return []target{{name: name, instance: "a", alerts: s, script: a}, {name: name, instance: "b", alerts: s, script: b}}
	}
	both := []source{running("a"), running("b")}
	return []scenario{{
		name: "a fault that too few probers see is a warning that names them", length: 40 * m, others: both,
		targets: pair("chat", 2, script{10 * m: refused, 20 * m: healthy}, script{15 * m: nil, 15*m + 30*sec: healthy}),
		alerts: []alert{warning("LLMPathUnhealthy", "chat", paged, resolvesAfter(20*m),
			saying(12*m, "chat is failing: connect").and("description", "Seen by 1 of 2 probers: a. Suspect the path from there."))},
	}, {
		name: "a fault pages when enough probers see it, and for as long", length: 45 * m, others: both,
		targets: slices.Concat(
			pair("both", 2, down, script{11 * m: refused}),
			pair("fewer than asked for", 3, down, down),
			pair("one recovers", 2, down, script{10 * m: refused, 20 * m: healthy}),
			pair("spreads", 2, down, script{20 * m: refused}),
		),
		alerts: []alert{
			page("both", at(12*m+30*sec), still),
			page("fewer than asked for", paged, still),
			page("one recovers", paged, resolvesAfter(20*m)), warning("LLMPathUnhealthy", "one recovers", resolvesAfter(20*m), still),
			warning("LLMPathUnhealthy", "spreads", paged, between{31 * m, 32 * m}), page("spreads", at(21*m+30*sec), still),
		},
	}, {
		name: "a prober that Prometheus has yet to scrape keeps its vote", length: 5 * m, others: both,
		targets: []target{
			{name: "chat", instance: "a", every: 5 * sec, confirms: true, alerts: &settings{minProbers: 2}, script: script{0: refused}},
			{name: "chat", instance: "b", alerts: &settings{minProbers: 2}, script: script{0: nil, 30 * sec: healthy}},
		},
		alerts: []alert{warning("LLMPathUnhealthy", "chat", at(0), still)},
	}, {
		name: "a warning does not hold the page that follows it to an old team", length: 25 * m, others: both,
		targets: []target{
			{name: "chat", instance: "a", labels: `,team="ads"`, alerts: &settings{minProbers: 2}, script: down},
			{name: "chat", instance: "b", labels: `,team="ads"`, alerts: &settings{minProbers: 2}, script: script{15 * m: nil}},
			{name: "chat", instance: "b", labels: search, alerts: &settings{minProbers: 2, rank: 1}, script: script{0: nil, 15 * m: healthy, 18 * m: refused}},
		},
		alerts: []alert{
			warning("LLMPathUnhealthy", "chat", paged, between{25 * m, 26 * m}).with("team", "ads"),
			warning("LLMPathUnhealthy", "chat", at(15*m), still).with("team", "search"),
			page("chat", at(19*m+30*sec), still).with("team", "search"),
		},
	}, {
		name: "a prober with a bad key is not said to see the outage", length: 15 * m, others: both,
		targets: pair("chat", 2, down, script{5 * m: failing("auth")}),
		alerts: []alert{
			page("chat", paged, still, saying(14*m, "chat is failing: connect").and("description", "Seen by 1 of 2 probers: a.")),
			warning("LLMProbeFailsOnOurSide", "chat", at(6*m+30*sec), still),
		},
	}, {
		name: "a prober that could not see an outage has no vote", length: 15 * m, others: both,
		targets: slices.Concat(
			pair("gone", 2, down, script{5 * m: nil}),
			pair("paused", 2, down, script{5 * m: skipping("paused")}),
			pair("bad key", 2, down, script{5 * m: failing("auth")}),
			pair("stuck", 2, down, script{5 * m: always(result{lost: true})}),
		),
		alerts: []alert{
			page("gone", paged, still), page("paused", paged, still), page("bad key", paged, still), page("stuck", paged, still),
			warning("LLMProbeFailsOnOurSide", "bad key", at(6*m+30*sec), still), warning("LLMProbesStale", "stuck", paged, still),
		},
	}}
}

func blame() []scenario {
	auth, still, paged := &settings{pageOn: "auth"}, between{}, at(6*m+30*sec)
	return []scenario{{
		name: "page_on makes an outcome the endpoint's", length: 10 * m,
		targets: []target{
			{name: "chat", alerts: auth, script: script{5 * m: failing("auth")}},
			{name: "another outcome", alerts: auth, script: script{5 * m: failing("quota_exceeded")}},
			{name: "another target", alerts: &settings{}, script: script{5 * m: failing("auth")}},
		},
		alerts: []alert{
			page("chat", paged, still, saying(8*m, "chat is failing: auth").alone()),
			warning("LLMProbeFailsOnOurSide", "another outcome", paged, still),
			warning("LLMProbeFailsOnOurSide", "another target", paged, still),
		},
	}, {
		name: "a run that outlasts a restart keeps a page open, and opens none until the endpoint fails again", length: 30 * m,
		targets: []target{
			{name: "key", every: 5 * m, resumes: true, script: script{0: failing("auth"), 21 * m: nil, 22 * m: failing("auth")}},
			{name: "down", every: 5 * m, resumes: true, script: script{0: failing("connect"), 21 * m: nil, 22 * m: failing("connect")}},
			{name: "fourth", every: 5 * m, resumes: true, script: script{10 * m: failing("connect"), 21 * m: nil, 22 * m: failing("connect")}},
		},
		alerts: []alert{warning("LLMProbeFailsOnOurSide", "key", at(15*m), still), page("down", at(15*m), still), page("fourth", at(25*m), still)},
	}}
}

func confirmations() []scenario {
	refused, still := failing("connect"), between{}
	seldom := func(name string, s script) target {
		return target{name: name, every: 5 * m, confirms: true, alerts: &settings{}, script: s}
	}
	return []scenario{{
		name: "confirming probes make a run of four, and no burn", length: 40 * m,
		targets: []target{
			seldom("chat", script{10 * m: refused, 20 * m: healthy}),
			seldom("stray", script{10 * m: refused, 10*m + sec: healthy}),
			seldom("three", script{10 * m: refused, 10*m + 11*sec: healthy}),
			seldom("key", script{10 * m: failing("auth")}),
			seldom("after a bad key", script{5 * m: failing("auth"), 5*m + sec: healthy, 15 * m: refused}),
			seldom("ends in a bad key", script{10 * m: refused, 10*m + 11*sec: failing("auth"), 11 * m: healthy}),
		},
		alerts: []alert{
			page("chat", at(10*m), resolvesAfter(20*m), saying(10*m, "chat is failing: connect").alone()),
			warning("LLMProbeFailsOnOurSide", "key", at(10*m), still),
			page("after a bad key", at(15*m), still),
		},
		values: []value{{`llmcanary:endpoint_failures:total{target="chat"}`, 2, 2}},
	}}
}

// probeJob is a scrape of /probe, by the outcome that it finds.
func probeJob(instance string, outcomes timeline[string]) source {
	return func(now time.Duration) map[string]float64 {
		outcome, _ := outcomes.at(now)
		return map[string]float64{
			fmt.Sprintf(`probe_success{job="llm",instance=%q}`, instance):                                             map[bool]float64{true: 1}[outcome == "success"],
			fmt.Sprintf(`llmcanary_probe_outcome{job="llm",instance=%q,team="search",outcome=%q}`, instance, outcome): 1,
		}
	}
}

func probeJobs() []scenario {
	of := func(instance string) labels {
		return labels{"job": "llm", "instance": instance, "team": "search", "group": instance}
	}
	says := func(summary string) []message { return []message{{8 * m, labels{"summary": summary}}} }
	return []scenario{{
		name: "jobs that scrape /probe", length: 25 * m,
		others: []source{
			running("a"), gauge(`probe_success{job="blackbox",instance="web"}`, levels{0: 0}),
			probeJob("down", timeline[string]{0: "success", 5 * m: "connect", 7*m + 30*sec: "no_tokens", 10 * m: "success"}),
			probeJob("three", timeline[string]{0: "success", 5 * m: "connect", 6*m + 30*sec: "success"}),
			probeJob("key", timeline[string]{0: "success", 5 * m: "auth"}),
		},
		alerts: []alert{
			{"LLMProbeJobFailing", "critical", of("down"), between{6*m + 30*sec, 7 * m}, at(20 * m), says("down is failing in job llm: no_tokens")},
			{"LLMProbeJobFailsOnOurSide", "warning", of("key"), between{6*m + 30*sec, 7 * m}, between{}, says("key is failing in job llm: auth")},
		},
	}}
}
