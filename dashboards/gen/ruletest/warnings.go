package ruletest

import "time"

func status(at time.Duration, summary string) []message {
	return []message{{at, labels{"summary": summary, "status_url": "http://a:9464/"}}}
}

func warnings() []scenario {
	const process = `{job="probes",instance="a"`
	still, onA := between{}, labels{"job": "probes", "instance": "a"}
	doubled, buffered, degenerate := always(result{slowdown: 2}), always(result{warning: "buffered"}), always(result{warning: "degenerate_output"})
	return []scenario{{
		name: "a target against its own past", length: 170 * m,
		targets: []target{
			{name: "chat", histograms: true, script: script{90 * m: doubled, 135 * m: always(result{short: true})}},
			{name: "slow tokens", histograms: true, script: script{130 * m: always(result{slowTokens: true})}},
			{name: "one outlier", histograms: true, script: script{90 * m: always(result{slowdown: 200}), 90*m + 30*sec: healthy}},
			{name: "a little slower", histograms: true, script: script{90 * m: always(result{slowdown: 1.25})}},
			{name: "always slow", histograms: true, script: script{0: doubled}},
			{name: "starved prober", instance: "b", histograms: true, script: script{90 * m: doubled}},
		},
		others: []source{running("a"), running("b"), counter(`llmcanary_starved_seconds_total{job="probes",instance="b"}`, levels{90 * m: 30})},
		alerts: []alert{
			{"LLMCanaryStarved", "warning", labels{"job": "probes", "instance": "b"}, at(100 * m), still, nil},
			warning("LLMLatencyRegression", "chat", between{110 * m, 120 * m}, between{150 * m, 165 * m}, saying(130*m, "chat has slowed down: ttft is 2.0 times its usual")).with("figure", "ttft"),
			warning("LLMLatencyRegression", "slow tokens", between{150 * m, 160 * m}, still).with("figure", "tpot"),
			warning("LLMOutputCollapsed", "chat", between{155 * m, 165 * m}, still, saying(170*m, "Answers from chat have shrunk to 6.25% of their usual length")),
		},
	}, {
		name: "whole answers that slow down", length: 130 * m,
		targets: []target{
			{name: "chat", histograms: true, unstreamed: true, script: script{90 * m: doubled}},
			{name: "rank", histograms: true, unstreamed: true},
			{name: "longer answers", histograms: true},
		},
		others: []source{
			running("a"),
			counter("llmcanary_e2el_seconds_count"+process+`,target="longer answers",model="m"}`, levels{0: 2}),
			counter("llmcanary_e2el_seconds_sum"+process+`,target="longer answers",model="m"}`, levels{0: 2, 90 * m: 8}),
		},
		alerts: []alert{
			warning("LLMLatencyRegression", "chat", between{110 * m, 120 * m}, still, saying(125*m, "chat has slowed down: e2el is 2.0 times its usual")).with("figure", "e2el"),
		},
	}, {
		name: "oddities in streams that succeed", length: 80 * m,
		targets: []target{
			{name: "chat", script: script{30 * m: buffered, 55 * m: degenerate}},
			{name: "sometimes buffered", script: script{0: oneIn(5, buffered, healthy)}},
			{name: "once degenerate", script: script{30 * m: degenerate, 30*m + 30*sec: healthy}},
		},
		alerts: []alert{
			warning("LLMStreamsBuffered", "chat", between{44 * m, 47 * m}, between{78 * m, 81 * m}, saying(50*m, "Streams from chat arrive buffered")),
			warning("LLMOutputDegenerate", "chat", between{57 * m, 60 * m}, still, saying(65*m, "chat streams degenerate output")),
		},
	}, {
		name: "answers that are not the model's own, or not the one asked for", length: 80 * m,
		targets: []target{
			{name: "chat", script: script{30 * m: always(result{warning: "unexpected_answer"}), 35 * m: healthy}},
			{name: "markup", script: script{45 * m: always(result{warning: "leaked_markup"})}},
			{name: "cached", script: script{45 * m: always(result{warning: "cached_response"})}},
			{name: "seldom odd", script: script{0: oneIn(20, always(result{warning: "unexpected_answer"}), healthy)}},
		},
		alerts: []alert{
			warning("LLMAnswerSuspect", "chat", between{32 * m, 35 * m}, between{70 * m, 75 * m},
				saying(40*m, "Answers from chat warn unexpected_answer")).with("warning", "unexpected_answer"),
			warning("LLMAnswerSuspect", "markup", between{47 * m, 50 * m}, still).with("warning", "leaked_markup"),
			warning("LLMAnswerSuspect", "cached", between{47 * m, 50 * m}, still).with("warning", "cached_response"),
		},
	}, {
		name: "a model that changes, and changes back", length: 40 * m,
		targets: []target{{name: "chat"}, {name: "steady"}},
		others: []source{
			running("a"),
			gauge("llmcanary_fingerprint_state"+process+`,target="chat",state="changed"}`, levels{0: 0, 10 * m: 1, 20 * m: 0}),
			gauge("llmcanary_fingerprint_state"+process+`,target="steady",state="changed"}`, levels{0: 0}),
			gauge("llmcanary_fingerprint_state"+process+`,target="steady",state="same"}`, levels{0: 1}),
		},
		alerts: []alert{warning("LLMModelChanged", "chat", at(10*m), at(30*m), saying(15*m, "The model behind chat has changed"))},
	}, {
		name: "probes that stop or are skipped", length: 70 * m,
		targets: []target{
			{name: "chat", script: script{10 * m: always(result{lost: true}), 25 * m: oneIn(2, skipping("in_flight"), healthy)}},
			{name: "never answered", script: script{0: nil, 30 * m: always(result{lost: true})}},
			{name: "hourly", every: h, script: script{0: nil, m: healthy}},
			{name: "one hiccup", script: script{10 * m: skipping("late"), 12 * m: healthy}},
			{name: "on a budget", script: script{0: oneIn(100, healthy, skipping("budget"))}},
		},
		alerts: []alert{
			warning("LLMProbesStale", "chat", at(17*m), at(26*m), saying(20*m, "chat has had no result for 10m 30s")),
			warning("LLMProbesStale", "never answered", at(37*m), still),
			warning("LLMProbesSkipped", "chat", between{40 * m, 45 * m}, still, saying(50*m, "Probes of chat are being skipped: in_flight")).with("reason", "in_flight"),
		},
	}, {
		name: "probes that are skipped for trouble of our own", length: 40 * m,
		targets: []target{
			{name: "chat", script: script{10 * m: oneIn(2, skipping("local"), healthy)}},
			{name: "once", script: script{10 * m: skipping("local"), 11 * m: healthy}},
		},
		alerts: []alert{
			warning("LLMProbesSkipped", "chat", between{25 * m, 30 * m}, still, saying(35*m, "Probes of chat are being skipped: local")).with("reason", "local"),
		},
	}, {
		name: "slowdown sets the threshold of a regression", length: 130 * m,
		targets: []target{
			{name: "chat", histograms: true, alerts: &settings{slowdown: 0.3}, script: script{90 * m: always(result{slowdown: 1.4})}},
			{name: "15%", histograms: true, alerts: &settings{slowdown: 0.3}, script: script{90 * m: always(result{slowdown: 1.15})}},
			{name: "40% by default", histograms: true, alerts: &settings{}, script: script{90 * m: always(result{slowdown: 1.4})}},
			{name: "doubled and allowed", histograms: true, alerts: &settings{slowdown: 1.5}, script: script{90 * m: doubled}},
		},
		alerts: []alert{
			warning("LLMLatencyRegression", "chat", between{110 * m, 120 * m}, still, saying(130*m, "chat has slowed down: ttft is 1.4 times its usual")).with("figure", "ttft"),
		},
	}, {
		name: "trouble in the canary that passes", length: 50 * m,
		others: discovered("pool", levels{0: 2},
			gauge("llmcanary_config_last_reload_successful"+process+"}", levels{0: 1, 10 * m: 0, 13 * m: 1}),
			counter("llmcanary_otlp_export_failures_total"+process+`,signal="traces"}`, levels{10 * m: 2, 12 * m: 0}),
			counter("llmcanary_starved_seconds_total"+process+"}", levels{0: 0.5, 10 * m: 30, 12 * m: 0.5}),
			counter(ofTemplate("failures_total", "a", "pool"), levels{10 * m: 1, 12 * m: 0}),
			gauge("llmcanary_discovery_refused_targets"+process+`,template="pool",reason="host"}`, levels{0: 0, 10 * m: 1, 12 * m: 0}),
			gauge("llmcanary_tls_cert_expiry_timestamp_seconds"+process+`,target="chat"}`, levels{0: (30 * day).Seconds()})),
	}, {
		name: "a corrupt file at the start", length: 40 * m,
		others: []source{running("a"), gauge("llmcanary_storage_failures_total"+process+"}", levels{0: 1})},
		alerts: []alert{
			{"LLMCanaryStorageFailing", "warning", onA, at(5 * m), at(15 * m), status(10*m, "llmcanary on a has trouble with its storage")},
		},
	}, {
		name: "a full disk", length: 40 * m,
		others: []source{running("a"), gauge("llmcanary_storage_writable"+process+"}", levels{0: 1, 10 * m: 0, 30 * m: 1})},
		alerts: []alert{
			{"LLMCanaryStorageFailing", "warning", onA, at(15 * m), at(30 * m), status(20*m, "llmcanary on a has trouble with its storage")},
		},
	}, {
		name: "trouble in the canary that lasts", length: 50 * m, targets: []target{{name: "chat"}},
		others: []source{
			running("a"),
			gauge("llmcanary_config_last_reload_successful"+process+"}", levels{0: 1, 10 * m: 0, 30 * m: 1}),
			counter("llmcanary_otlp_export_failures_total"+process+`,signal="traces"}`, levels{10 * m: 2}),
			counter("llmcanary_starved_seconds_total"+process+"}", levels{10 * m: 30}),
			gauge(ofTemplate("targets", "a", "pool"), levels{0: 2, 40 * m: 1}), gauge(ofTemplate("min_targets", "a", "pool"), levels{0: 2}),
			counter(ofTemplate("failures_total", "a", "pool"), levels{10 * m: 1}),
			gauge("llmcanary_discovery_refused_targets"+process+`,template="pool",reason="max_targets"}`, levels{0: 0, 10 * m: 7}),
			gauge("llmcanary_tls_cert_expiry_timestamp_seconds"+process+`,target="chat"}`, levels{0: (3*day + 10*m).Seconds(), 20 * m: (90 * day).Seconds()}),
		},
		alerts: []alert{
			{"LLMCanaryReloadFailed", "warning", onA, at(15 * m), at(30 * m), status(20*m, "llmcanary on a refused its new config")},
			alert{"LLMCanaryOTLPFailing", "warning", onA, at(25 * m), still, status(30*m, "llmcanary on a cannot export traces over OTLP")}.with("signal", "traces"),
			{"LLMCanaryStarved", "warning", onA, at(20 * m), still, status(30*m, "llmcanary on a is short of CPU")},
			{"LLMDiscoveryFailing", "warning", labels{"template": "pool"}, at(30 * m), at(40 * m), []message{
				status(35*m, "Discovery for pool keeps failing")[0].and("description", "The last good list is still being probed. Seen by: a"),
			}},
			{"LLMDiscoveryBelowMinimum", "critical", labels{"template": "pool"}, at(42 * m), still, []message{
				status(45*m, "pool has 1 targets, fewer than its min_targets")[0].and("description", "Models or replicas are gone, so no probe can fail for them. Seen by: a"),
			}},
			{"LLMDiscoveryRefusedTargets", "warning", labels{"template": "pool", "reason": "max_targets"}, at(15 * m), still, status(20*m, "pool refuses 7 of the targets it found: max_targets")},
			warning("LLMCertificateExpiring", "chat", at(0), at(30*m), saying(10*m, "The certificate of chat expires in 3d 0h 0m 0s")),
		},
	}}
}

func (a alert) with(label, value string) alert {
	a.labels = a.allLabels()
	a.labels[label] = value
	return a
}
