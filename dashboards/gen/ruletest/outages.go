package ruletest

import "time"

const chatPage = "http://a:9464/targets/?name=chat"

func page(target string, starts, ends between, says ...message) alert {
	return alert{"LLMTargetUnhealthy", "critical", labels{"target": target}, starts, ends, says}
}

func warning(name, target string, starts, ends between, says ...message) alert {
	return alert{name, "warning", labels{"target": target}, starts, ends, says}
}

// saying is a message about the target "chat", from the prober "a".
func saying(at time.Duration, summary string) message {
	return message{at, labels{"summary": summary, "target_url": chatPage}}
}

func (s message) and(annotation, text string) message {
	s.annotations[annotation] = text
	return s
}

func (s message) alone() message { return s.and("description", "Seen by its only prober: a.") }

// resolvesAfter bounds the end of a page whose cause ends at t.
func resolvesAfter(t time.Duration) between { return between{t + 10*m, t + 16*m} }

func outages() []scenario {
	tokenless, slow, still := failing("no_tokens"), always(result{slowdown: 8}), between{}
	breaking := func(turn int) behaviour { return always(result{outcome: "no_tokens", goodTurns: turn - 1}) }
	return []scenario{{
		name: "stray failures, a restart and a removal alert nobody", length: h,
		others: []source{prober("a", levels{0: 1, 40 * m: 0, 43 * m: 1})},
		targets: []target{
			{name: "one", script: script{20 * m: tokenless, 20*m + 30*sec: healthy, 40 * m: nil, 43 * m: healthy}},
			{name: "three", script: script{20 * m: tokenless, 21*m + 30*sec: healthy, 40 * m: nil, 43 * m: healthy}},
			{name: "new", script: script{0: nil, 20 * m: tokenless, 20*m + 30*sec: healthy, 40 * m: nil, 43 * m: healthy}},
			{name: "seldom", every: 5 * m, script: script{20 * m: tokenless, 21 * m: healthy, 40 * m: nil, 43 * m: healthy}},
			{name: "removed", script: script{20 * m: tokenless, 21 * m: nil}},
		},
	}, {
		name: "a hard outage pages on the fourth failure, and resolves", length: 2 * h,
		targets: []target{
			{name: "1s", every: sec, script: script{30*m - 3*sec: tokenless, 80 * m: healthy}},
			{name: "30s", script: script{30 * m: tokenless, 80 * m: healthy}},
			{name: "5m", every: 5 * m, script: script{30 * m: tokenless, 80 * m: healthy}},
			{name: "never worked", script: script{0: tokenless}},
			{name: "removed while down", script: script{30 * m: tokenless, 50 * m: nil}},
			{name: "paused while down", script: script{30 * m: tokenless, 50 * m: skipping("paused")}},
			{name: "stray afterwards", script: script{10 * m: tokenless, 50 * m: healthy, 70 * m: tokenless, 70*m + 30*sec: healthy}},
			{name: "relapse", script: script{30 * m: tokenless, 40 * m: healthy, 50 * m: tokenless, 60 * m: healthy}},
			{name: "on a budget", script: script{0: oneIn(10, healthy, skipping("budget")), 30 * m: oneIn(10, tokenless, skipping("budget"))}},
		},
		alerts: []alert{
			page("1s", at(30*m), resolvesAfter(80*m)),
			page("30s", at(31*m+30*sec), resolvesAfter(80*m)),
			page("5m", at(45*m), resolvesAfter(80*m)),
			page("never worked", at(90*sec), still),
			page("removed while down", at(31*m+30*sec), resolvesAfter(50*m)),
			page("paused while down", at(31*m+30*sec), resolvesAfter(50*m)),
			page("stray afterwards", at(11*m+30*sec), resolvesAfter(50*m)),
			page("relapse", at(31*m+30*sec), between{70 * m, 100 * m}),
			page("on a budget", at(45*m), still),
		},
	}, {
		name: "one page through slowness, changing outcomes and a restart", length: 150 * m,
		others: []source{prober("a", levels{0: 1, 90 * m: 0, 93 * m: 1})},
		targets: []target{{name: "chat", script: script{
			60 * m: slow, 75 * m: failing("first_token_timeout"), 82 * m: failing("overloaded"),
			90 * m: nil, 93 * m: tokenless, 100 * m: oneIn(3, tokenless, healthy), 110 * m: healthy,
		}}},
		alerts: []alert{page("chat", between{68 * m, 70 * m}, between{120 * m, 150 * m},
			saying(72*m, "chat is too slow: ttft").alone(),
			saying(77*m, "chat is failing: first_token_timeout").alone(),
			saying(89*m, "chat is failing: overloaded").alone(),
			saying(92*m, "chat is failing: overloaded").and("description", "It is not being probed, and was not seen to recover."),
			saying(99*m, "chat is failing: no_tokens").alone(),
		)},
	}, {
		name: "a conversation pages on its fourth break, at whatever turn", length: 70 * m,
		targets: []target{
			{name: "chat", turns: 3, script: script{10 * m: breaking(2), 40 * m: healthy}},
			{name: "last of ten", turns: 10, every: 5 * m, script: script{10 * m: breaking(10), 40 * m: healthy}},
			{name: "three breaks", turns: 3, script: script{10 * m: breaking(2), 11*m + 30*sec: healthy}},
		},
		alerts: []alert{
			page("chat", at(11*m+30*sec), resolvesAfter(40*m), saying(12*m, "chat is failing: no_tokens").alone()),
			page("last of ten", at(25*m), resolvesAfter(40*m)),
		},
	}, {
		name: "one miss does not bring back a page that has closed", length: 110 * m,
		targets: []target{
			{name: "was slow", script: script{30 * m: slow, 60 * m: healthy, 78 * m: slow, 78*m + 30*sec: healthy}},
			{name: "was flaky", script: script{30 * m: oneIn(4, healthy, tokenless), 60 * m: healthy, 76 * m: tokenless, 76*m + 30*sec: healthy}},
		},
		alerts: []alert{page("was slow", between{34 * m, 38 * m}, resolvesAfter(60*m)), page("was flaky", between{35 * m, 39 * m}, between{70 * m, 100 * m})},
	}, {
		name: "rests are told from the count of skips alone", length: 100 * m,
		targets: []target{
			{name: "paused", countersOnly: true, script: script{10 * m: skipping("paused"), 90 * m: healthy}},
			{name: "seldom", countersOnly: true, every: 15 * m, script: script{10 * m: skipping("paused")}},
			{name: "never probed", countersOnly: true, script: script{0: skipping("paused")}},
			{name: "on a budget", countersOnly: true, script: script{0: oneIn(60, healthy, skipping("budget"))}},
			{name: "paused while down", countersOnly: true, script: script{10 * m: tokenless, 20 * m: skipping("paused")}},
			{name: "down on waking", countersOnly: true, script: script{10 * m: skipping("paused"), 60 * m: tokenless}},
		},
		alerts: []alert{page("paused while down", at(11*m+30*sec), resolvesAfter(20*m)), page("down on waking", at(61*m+30*sec), still)},
	}, {
		name: "a name with slashes, quotes and spaces", length: 5 * m,
		targets: []target{{name: `eu/"big" model\1 & é`, script: script{0: tokenless}}},
		alerts: []alert{page(`eu/"big" model\1 & é`, at(90*sec), still,
			saying(2*m, `eu/"big" model\1 & é is failing: no_tokens`).alone().
				and("target_url", "http://a:9464/targets/?name=eu%2F%22big%22+model%5C1+%26+%C3%A9"))},
	}, {
		name: "failures on our side do not blame the endpoint", length: 80 * m,
		targets: []target{
			{name: "chat", script: script{10 * m: failing("auth"), 40 * m: healthy}},
			{name: "key file", every: sec, script: script{0: nil, 20*m - 20*sec: failing("credentials")}},
			{name: "quota", every: 15 * m, script: script{15 * m: failing("quota_exceeded")}},
			{name: "reasoner", script: script{20 * m: oneIn(4, failing("token_limit"), healthy)}},
			{name: "stray meanwhile", every: 5 * m, script: script{20 * m: failing("auth"), 50 * m: failing("connect"), 55 * m: failing("auth")}},
			{name: "one 401", script: script{20 * m: failing("auth"), 20*m + 30*sec: healthy}},
		},
		alerts: []alert{
			warning("LLMProbeFailsOnOurSide", "chat", at(11*m+30*sec), between{55 * m, 61 * m}, saying(12*m, "Probes of chat fail on our side: auth").
				and("description", "The canary's key, quota or max_tokens is at fault. The endpoint may be fine, but nothing is checking it. Seen by: a")),
			warning("LLMProbeFailsOnOurSide", "key file", at(20*m), still),
			warning("LLMProbeFailsOnOurSide", "quota", at(60*m), still),
			warning("LLMProbeFailsOnOurSide", "reasoner", between{26 * m, 28 * m}, still),
			warning("LLMProbeFailsOnOurSide", "stray meanwhile", at(35*m), still),
		},
	}, {
		name: "an outage behind a bad key pages on its own fourth failure, and a bad key does not end it", length: 70 * m,
		targets: []target{{name: "chat", script: script{5 * m: failing("auth"), 20 * m: tokenless, 30 * m: failing("auth"), 60 * m: tokenless}}},
		alerts: []alert{
			page("chat", at(21*m+30*sec), still, saying(21*m+30*sec, "chat is failing: no_tokens").alone(), saying(50*m, "chat is failing: auth").alone()),
			warning("LLMProbeFailsOnOurSide", "chat", at(6*m+30*sec), still),
		},
	}}
}
