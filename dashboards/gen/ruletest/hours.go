package ruletest

func hours() []scenario {
	tokenless, still := failing("no_tokens"), between{}
	return []scenario{{
		name: "one failure a day, and a pause window that daylight saving makes an hour longer", length: 26 * h,
		targets: []target{
			{name: "daily", script: script{h: oneIn(2880, tokenless, healthy), 30 * m: tokenless, 30*m + 30*sec: healthy}},
			{name: "nights", script: script{10*h - 90*sec: tokenless, 10 * h: skipping("paused"), 23 * h: tokenless, 23*h + 30*sec: healthy}},
			{name: "off", script: script{0: skipping("paused")}},
		},
		values: []value{
			{`llmcanary:coverage:ratio30d{target="nights"}`, 0.99, 1},
			{`llmcanary:coverage:ratio30d{target="off"}`, 0.99, 1},
			{`llmcanary:slo_attainment:ratio30d{target="nights",slo="availability"}`, 0.996, 0.998},
		},
	}, {
		name: "a share of streams is token-less", length: 10 * h,
		targets: []target{
			{name: "20%", script: script{2 * h: atRandom(0.2, 1, tokenless), 8 * h: healthy}},
			{name: "every 8th", script: script{2 * h: oneIn(8, tokenless, healthy)}},
			{name: "0.5%", script: script{0: atRandom(0.005, 2, tokenless)}},
			{name: "3 of 4, seldom", every: 5 * m, script: script{2 * h: oneIn(4, healthy, tokenless)}},
		},
		alerts: []alert{
			page("20%", between{2 * h, 3 * h}, between{8*h + 10*m, 8*h + 40*m}),
			page("every 8th", between{3 * h, 4 * h}, still),
			page("3 of 4, seldom", between{4 * h, 4*h + 30*m}, still),
			warning("LLMErrorBudgetBurning", "every 8th", between{3*h + 30*m, 4 * h}, between{3*h + 50*m, 4*h + 10*m}),
			warning("LLMErrorBudgetBurning", "3 of 4, seldom", between{4 * h, 4*h + 20*m}, between{4*h + 10*m, 4*h + 40*m}),
		},
	}, {
		name: "failures too few to page", length: 6 * h,
		targets: []target{{name: "chat", every: 5 * m, script: script{0: oneIn(5, tokenless, healthy)}}},
		alerts: []alert{warning("LLMErrorBudgetBurning", "chat", between{4*h + 30*m, 5*h + 15*m}, still,
			saying(6*h, "chat is failing: no_tokens").and("description", "Too seldom to page, but it spends the error budget 19 times too fast. Seen by: a"))},
	}, {
		name: "an hourly probe pages on the fourth failure, and holds across a restart", length: 8 * h,
		others: []source{running("a"), running("b")},
		targets: []target{
			{name: "chat", every: h, script: script{h: tokenless, 4*h + 10*m: nil, 4*h + 12*m: tokenless, 7 * h: healthy}},
			{name: "chat", every: h, instance: "b"},
		},
		alerts: []alert{page("chat", at(4*h), resolvesAfter(7*h),
			saying(5*h+50*m, "chat is failing: no_tokens").and("description", "Seen by 1 of 2 probers: a. Suspect the path from there."))},
	}, {
		name: "the report shows the canary's downtime", length: 10 * h,
		others: []source{prober("a", levels{0: 1, 4 * h: 0, 6 * h: 1})},
		targets: []target{
			{name: "chat", script: script{0: oneIn(200, tokenless, healthy), 4 * h: nil, 6 * h: oneIn(200, tokenless, healthy)}},
			{name: "talk", turns: 3, script: script{4 * h: nil, 6 * h: healthy}},
			{name: "budget", script: script{0: oneIn(4, healthy, skipping("budget")), 4 * h: nil, 6 * h: skipping("paused")}},
			{name: "removed", script: script{3*h + 50*m: nil}},
			{name: "added", script: script{0: nil, 6 * h: healthy}},
		},
		alerts: []alert{canaryDown(at(4*h+6*m), at(6*h))},
		// With a scrape every two minutes, each start and stop blurs coverage by about a hundredth.
		values: []value{
			{`llmcanary:coverage:ratio30d{target="chat"}`, 0.77, 0.82},
			{`llmcanary:coverage:ratio30d{target="talk"}`, 0.77, 0.82},
			{`llmcanary:coverage:ratio30d{target="budget"}`, 0.77, 0.82},
			{`llmcanary:coverage:ratio30d{target="removed"}`, 0.97, 1},
			{`llmcanary:coverage:ratio30d{target="added"}`, 0.97, 1},
			{`llmcanary:error_budget_left:ratio30d{target="talk",slo="goodput"}`, 1, 1},
			{`llmcanary:error_budget_left:ratio30d{target="chat",slo="availability"}`, 0.4, 0.6},
		},
	}}
}
