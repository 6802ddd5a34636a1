package ruletest

import "fmt"

func replica(target, address string, starts, ends between, says ...message) alert {
	return alert{"LLMReplicaUnhealthy", "warning", labels{"target": target, "address": address}, starts, ends, says}
}

func canaryDown(starts, ends between, says ...message) alert {
	return alert{"LLMCanaryDown", "critical", labels{"job": "probes"}, starts, ends, says}
}

// ofTemplate names a series about discovery.
func ofTemplate(metric, instance, template string) string {
	return fmt.Sprintf(`llmcanary_discovery_%s{job="probes",instance=%q,template=%q}`, metric, instance, template)
}

// discovered is a template with a minimum of one, on the running shards "a" and "b".
func discovered(template string, targets levels, more ...source) []source {
	for _, shard := range []string{"a", "b"} {
		more = append(more, running(shard),
			gauge(ofTemplate("targets", shard, template), targets), gauge(ofTemplate("min_targets", shard, template), levels{0: 1}))
	}
	return more
}

func fleets() []scenario {
	tokenless, still := failing("no_tokens"), between{}
	lost := always(result{lost: true})
	flaky := func(seed uint64) script { return script{10 * m: atRandom(0.3, seed, tokenless)} }
	return []scenario{{
		name: "sick replicas warn, and page only when all fail", length: 80 * m,
		targets: []target{
			{name: "chat", address: "1", script: script{5 * m: tokenless, 40 * m: healthy}}, {name: "chat", address: "2"},
			{name: "all", address: "1", script: script{20 * m: tokenless}}, {name: "all", address: "2", script: script{21 * m: tokenless}},
			{name: "in turn", address: "1", script: script{20 * m: tokenless, 35 * m: healthy}},
			{name: "in turn", address: "2", script: script{35 * m: tokenless, 50 * m: healthy}},
			{name: "one flaky", address: "1", script: flaky(1)}, {name: "one flaky", address: "2"},
			{name: "all flaky", address: "1", script: script{10 * m: oneIn(3, tokenless, healthy)}},
			{name: "all flaky", address: "2", script: script{10 * m: oneIn(3, tokenless, healthy)}},
		},
		alerts: []alert{
			replica("chat", "1", at(7*m), resolvesAfter(40*m), saying(8*m, "Replica 1 of chat is unhealthy: no_tokens").
				and("description", "Other replicas still answer. Seen by: a")),
			page("all", at(23*m), still),
			replica("in turn", "1", at(22*m), resolvesAfter(35*m)),
			replica("in turn", "2", at(37*m), resolvesAfter(50*m)),
			replica("one flaky", "1", between{12 * m, 40 * m}, still),
			page("all flaky", between{24 * m, 27 * m}, still),
		},
	}, {
		name: "a new replica is waited for, but not one after another", length: 50 * m,
		targets: []target{
			{name: "rollout", address: "sick", every: 5 * m, script: script{0: tokenless}},
			{name: "rollout", address: "old", every: 5 * m, script: script{31 * m: nil}},
			{name: "rollout", address: "new", every: 5 * m, script: script{0: nil, 31 * m: healthy}},
			{name: "churn", address: "sick", every: 5 * m, script: script{0: tokenless}},
			{name: "churn", address: "1", every: 5 * m, script: script{0: nil, 11 * m: lost, 19 * m: nil}},
			{name: "churn", address: "2", every: 5 * m, script: script{0: nil, 19 * m: tokenless, 22 * m: nil}},
			{name: "churn", address: "3", every: 5 * m, script: script{0: nil, 22 * m: tokenless, 27 * m: nil}},
			{name: "paused", address: "sick", every: 5 * m, script: script{0: tokenless}},
			{name: "paused", address: "other", every: 5 * m, script: script{0: skipping("paused")}},
		},
		alerts: []alert{replica("rollout", "sick", at(15*m), still), page("churn", at(22*m), still), page("paused", at(15*m), still)},
	}, {
		name: "two probers give one page, which says who sees it", length: 70 * m,
		others: []source{running("a"), running("b")},
		targets: []target{
			{name: "chat", instance: "a", script: script{20 * m: tokenless, 50 * m: healthy}},
			{name: "chat", instance: "b", script: script{10 * m: tokenless, 30 * m: healthy}},
		},
		alerts: []alert{page("chat", at(12*m), resolvesAfter(50*m),
			saying(15*m, "chat is failing: no_tokens").and("description", "Seen by 1 of 2 probers: b. Suspect the path from there.").
				and("target_url", "http://b:9464/targets/?name=chat"),
			saying(32*m, "chat is failing: no_tokens").and("description", "Seen by all 2 probers: a, b."),
		)},
	}, {
		name: "a target moves to another shard, and a pod is replaced, in an outage", length: 70 * m,
		others: []source{prober("a", levels{0: 1, 30 * m: 0, 31 * m: unlisted}), running("b"), prober("c", levels{33 * m: 1})},
		targets: []target{
			{name: "moved", instance: "b", every: 5 * m, script: script{5 * m: tokenless, 31 * m: nil}},
			{name: "moved", instance: "c", every: 5 * m, script: script{0: nil, 33 * m: tokenless}},
			{name: "chat", instance: "a", script: script{10 * m: tokenless, 30 * m: nil}},
			{name: "chat", instance: "c", script: script{0: nil, 33 * m: tokenless, 50 * m: healthy}},
		},
		alerts: []alert{page("moved", at(20*m), still), page("chat", at(12*m), resolvesAfter(50*m))},
	}, {
		name: "the canary is down for long, and an open page stays open", length: 120 * m,
		others:  []source{prober("a", levels{0: 1, 20 * m: 0, 50 * m: unlisted, 100 * m: 1}), gauge(`up{job="node",instance="n"}`, levels{0: 0})},
		targets: []target{{name: "chat", script: script{10 * m: tokenless, 20 * m: nil, 100 * m: tokenless}}, {name: "fine", script: script{20 * m: nil, 100 * m: healthy}}},
		alerts: []alert{page("chat", at(12*m), still), canaryDown(at(25*m), at(100*m),
			message{30 * m, labels{"summary": "llmcanary is down in job probes", "description": "An outage could go unseen. No metrics from a."}})},
	}, {
		name: "one shard is down, in a job shared with other programs", length: 90 * m,
		others: []source{
			running("a"), prober("b", levels{0: 1, 15 * m: 0}),
			gauge(`up{job="probes",instance="web"}`, levels{0: 1}), gauge(`up{job="probes",instance="db"}`, levels{0: 0}),
		},
		alerts: []alert{canaryDown(at(20*m), still)},
	}, {
		name: "scaling down is quiet, a shard that never starts is not", length: 40 * m,
		others: []source{running("a"), prober("b", levels{0: 1, 10 * m: 0, 11 * m: unlisted}), prober("c", levels{30 * m: 0})},
		alerts: []alert{canaryDown(at(35*m), still)},
	}, {
		name: "no canary was ever scraped", length: 10 * m, others: []source{},
		alerts: []alert{{"LLMCanaryDown", "critical", nil, at(5 * m), still, []message{
			{6 * m, labels{"summary": "llmcanary is down", "description": "An outage could go unseen. No metrics from any prober."}},
		}}},
	}, {
		name: "a canary whose build_info is dropped is down only once its targets are gone", length: 30 * m, others: []source{},
		targets: []target{{name: "chat", script: script{20 * m: nil}}},
		alerts:  []alert{{"LLMCanaryDown", "critical", nil, at(25 * m), still, nil}},
	}, {
		name: "replicas that page and then dwindle do not page again, and a page for too few stays open", length: 60 * m,
		others: []source{
			running("a"),
			gauge(ofTemplate("min_targets", "a", "chat"), levels{0: 2}), gauge(ofTemplate("targets", "a", "chat"), levels{0: 2, 15 * m: 1, 30 * m: 2}),
			gauge(ofTemplate("min_targets", "a", "few"), levels{0: 2}), gauge(ofTemplate("targets", "a", "few"), levels{0: 1}),
		},
		targets: []target{
			{name: "chat", address: "1", script: script{10 * m: tokenless, 30 * m: healthy}},
			{name: "chat", address: "2", script: script{10 * m: tokenless, 15 * m: nil, 30 * m: healthy}},
			{name: "few", address: "1", script: script{10 * m: tokenless, 20 * m: nil, 30 * m: healthy}},
		},
		alerts: []alert{
			page("chat", at(12*m), resolvesAfter(30*m)), page("few", at(12*m), resolvesAfter(30*m)),
			{"LLMDiscoveryBelowMinimum", "critical", labels{"template": "few"}, at(2 * m), still, nil},
		},
	}, {
		name: "an empty template pages once across shards, but not for a blink", length: 70 * m,
		others: discovered("pool", levels{0: 1, 5 * m: 0, 6 * m: 1, 20 * m: 0, 60 * m: 1},
			counter(ofTemplate("failures_total", "a", "pool"), levels{20 * m: 1, 45 * m: 0})),
		targets: []target{{name: "pool/x", script: script{20 * m: nil, 60 * m: healthy}}},
		alerts:  []alert{{"LLMDiscoveryBelowMinimum", "critical", labels{"template": "pool"}, at(22 * m), at(65 * m), nil}},
	}, {
		name: "targets that page and then vanish do not page again", length: 80 * m,
		others: append(discovered("pool", levels{0: 1, 15 * m: 0, 60 * m: 1}), discovered("org/chat", levels{0: 1, 15 * m: 0})...),
		targets: []target{
			{name: "pool/org/x", script: script{10 * m: failing("not_found"), 15 * m: nil, 60 * m: healthy}},
			{name: "org/chat", address: "1", script: script{10 * m: failing("connect"), 15 * m: nil}},
		},
		alerts: []alert{page("pool/org/x", at(12*m), resolvesAfter(60*m)).with("group", "pool"), page("org/chat", at(12*m), still)},
	}}
}
