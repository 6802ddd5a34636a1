package capability_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llmcanary/llmcanary/internal/capability"
	"github.com/llmcanary/llmcanary/internal/llmapi"
	"github.com/llmcanary/llmcanary/internal/mock"
	"github.com/llmcanary/llmcanary/internal/testkit/length"
	"github.com/llmcanary/llmcanary/internal/testkit/mocktest"
	"github.com/llmcanary/llmcanary/probe"
)

// rig checks one target against the mock, round after round.
type rig struct {
	target  probe.Target
	server  mock.Options
	options capability.Options
	// between stands between a question and the server, as a gateway or a weaker model would.
	between func(q probe.Question, ask func(probe.Question) probe.Answer) probe.Answer

	records          []capability.Record
	reports          map[capability.Name]capability.Report
	requests, tokens int // of the last round
}

func (r *rig) round(t *testing.T) *rig {
	synctest.Test(t, func(t *testing.T) {
		handler, err := mock.New(r.server)
		require.NoError(t, err)
		server, target := mocktest.Serve(t, mocktest.Protocols()[0], handler), r.target
		target.URL, target.Model, target.Transport = server.URL, "m", server.Transport(false)
		p, err := probe.New(target)
		require.NoError(t, err)
		var mu sync.Mutex
		r.requests, r.tokens = 0, 0
		send := func(q probe.Question) probe.Answer {
			a, _ := p.Ask(t.Context(), q)
			mu.Lock()
			defer mu.Unlock()
			if r.requests++; a.Result.InputTokens != nil && a.Result.OutputTokens != nil {
				r.tokens += *a.Result.InputTokens + *a.Result.OutputTokens
			}
			return a
		}
		reports := capability.Round(t.Context(), func(_ context.Context, q probe.Question) (probe.Answer, bool) {
			if r.between != nil {
				return r.between(q, send), true
			}
			return send(q), true
		}, p.Target(), r.options, r.records)
		r.records, r.reports = nil, map[capability.Name]capability.Report{}
		for _, report := range reports {
			r.records, r.reports[report.Name] = append(r.records, report.Record), report
		}
	})
	return r
}

// others returns the states that are not works.
func (r *rig) others() states {
	found := states{}
	for name, report := range r.reports {
		if report.State != capability.Works && (name != capability.Stop || r.target.API != "openai-responses") {
			found[name] = report.State
		}
	}
	return found
}

type states = map[capability.Name]capability.State

func allWorked() (records []capability.Record) {
	for _, name := range capability.Names() {
		records = append(records, capability.WorkedBefore(name))
	}
	return records
}

func eachChatAPI(t *testing.T, test func(*testing.T, probe.Target)) {
	for _, api := range slices.DeleteFunc(probe.APIs(), func(api string) bool { return !capability.Applies(api) }) {
		for _, whole := range []bool{false, true} {
			t.Run(fmt.Sprint(api, "/whole=", whole), func(t *testing.T) { test(t, probe.Target{API: api, Unstreamed: whole}) })
		}
	}
}

func TestAGoodServerPassesAtASmallCost(t *testing.T) {
	short := slices.DeleteFunc(capability.Names(), capability.Name.IsLong)
	eachChatAPI(t, func(t *testing.T, target probe.Target) {
		for limit, names := range map[int][]capability.Name{18_000: nil, 3000: short, 11_000: {capability.PromptCache}} {
			r := (&rig{target: target, options: capability.Options{Names: names}}).round(t).round(t)
			assert.Empty(t, r.others(), r.records)
			assert.Less(t, r.tokens, limit)
			estimate := r.options.Estimate()
			assert.InDelta(t, estimate.Requests, r.requests, 2)
			assert.InEpsilon(t, estimate.InputTokens, r.tokens, map[bool]float64{true: 0.5, false: 0.1}[limit == 3000])
			t.Log(r.requests, "requests,", r.tokens, "tokens")
		}
	})
}

func TestEachFaultBreaksItsCapabilityAndNoOther(t *testing.T) {
	length.SkipIfShort(t)
	needRecord := []string{"forget-middle", "no-cache", "corrupt-cache", "inline-reasoning", "drop-reasoning"}
	eachChatAPI(t, func(t *testing.T, target probe.Target) {
		api, _ := llmapi.Named(target.API)
		for _, fault := range mock.CapabilityFaults() {
			r := &rig{target: target, server: mock.Options{Fault: fault.Name}}
			if fault.Name != "truncate-input" {
				r.options.Context = 1500
			}
			want := states{fault.Breaks: capability.Broken}
			if fault.Name == "call-without-id" && !api.CallIDs || fault.Name == "ignore-stop" && !api.Stops {
				want = states{}
			}
			if slices.Contains(needRecord, fault.Name) {
				r.records = allWorked()
			}
			assert.Equal(t, want, r.round(t).others(), "%s: %v", fault.Name, r.records)
			assert.True(t, len(want) == 0 || len(r.reports[fault.Breaks].Exchange) > 0, fault.Name)
		}
	})
}

func TestWhatNeverWorkedIsNotBrokenWithoutProof(t *testing.T) {
	for fault, want := range map[string]states{
		"no-cache":         {capability.PromptCache: capability.Unsupported},
		"drop-reasoning":   {capability.Reasoning: capability.Unsupported},
		"inline-reasoning": {capability.Reasoning: capability.Unsupported},
		"forget-middle":    {capability.LongContext: capability.Unproven},
	} {
		r := (&rig{server: mock.Options{Fault: fault}}).round(t)
		assert.Equal(t, want, r.others(), fault)
		if fault == "no-cache" {
			assert.Less(t, r.tokens, 18_000, "a server with no cache is healthy too")
		}
	}
}

func TestACacheThatTakesSecondsToFillWorks(t *testing.T) {
	seasoned := capability.WorkedBefore(capability.PromptCache)
	seasoned.State, seasoned.Usual.Passes = capability.Works, 100
	broken, unsupported := seasoned, capability.NewRecord(capability.PromptCache)
	broken.State, unsupported.State, unsupported.Usual.Misses = capability.Broken, capability.Unsupported, 8
	for _, record := range []capability.Record{capability.NewRecord(capability.PromptCache), seasoned, broken, unsupported} {
		r := &rig{options: capability.Options{Names: []capability.Name{capability.PromptCache}, Context: 1000}, records: []capability.Record{record}}
		for n := range 5 {
			firstSent := map[string]time.Time{}
			r.between = func(q probe.Question, ask func(probe.Question) probe.Answer) probe.Answer {
				a, prefix := ask(q), q.Messages[0].Content
				if firstSent[prefix].IsZero() {
					firstSent[prefix] = time.Now()
				}
				if time.Since(firstSent[prefix]) < 8*time.Second {
					a.Result.CachedInputTokens = nil
				}
				return a
			}
			require.Empty(t, r.round(t).others(), "round %d after %s: %v", n, record.State, r.records)
		}
	}
}

func TestAnOutageLeavesTheStatesAlone(t *testing.T) {
	for _, fault := range []string{"status-400", "status-401", "status-429", "status-500", "hang", "tokenless", "truncate", "error-page"} {
		for _, every := range []int{1, 2, 3} {
			r := (&rig{options: capability.Options{Context: 1500}}).round(t)
			r.server = mock.Options{Fault: fault, Every: every}
			assert.Empty(t, r.round(t).others(), "%s, every %d", fault, every)
			if every == 1 {
				assert.LessOrEqual(t, r.requests, 8, fault)
				assert.Empty(t, r.reports[capability.Tools].Exchange, fault)
			}
		}
	}
}

func TestAProxysApologyIsAnOutage(t *testing.T) {
	r := (&rig{}).round(t)
	r.server.Fault = "notice"
	assert.Empty(t, r.round(t).others(), r.records)
}

func TestAPassingApologyBreaksNothing(t *testing.T) {
	apology := strings.Repeat(`Sorry, the upstream failed at 2026-12-31: {"code": 503}. `, 4)
	for _, name := range capability.Names() {
		for _, records := range [][]capability.Record{nil, allWorked()} {
			var once sync.Once
			r := &rig{options: capability.Options{Names: []capability.Name{name}, Context: 1000}, records: records}
			r.between = func(q probe.Question, ask ask) probe.Answer {
				a := ask(q)
				once.Do(func() {
					a.Message, a.Reasoning, a.AtLimit, a.Result.Output = probe.Message{Role: "assistant", Content: apology}, "", false, apology
				})
				return a
			}
			assert.Empty(t, r.round(t).others(), r.records)
		}
	}
}

func TestAnIgnoredSchemaIsBrokenOnAFirstRun(t *testing.T) {
	for answer, want := range map[string]int{`{"word": "apple"}`: 1, "I pick apple.": 10} {
		tries := 0
		r := &rig{options: capability.Options{Names: []capability.Name{capability.JSONSchema}}, between: func(q probe.Question, ask ask) probe.Answer {
			a := ask(q)
			if q.Schema != nil {
				tries++
				a.Message.Content, a.Result.Output = answer, answer
			}
			return a
		}}
		assert.Equal(t, states{capability.JSONSchema: capability.Broken}, r.round(t).others(), answer)
		assert.Equal(t, want, tries, answer)
	}
}

func TestOneAnswerForEveryoneBreaksIsolation(t *testing.T) {
	var once sync.Once
	var stale probe.Answer
	r := &rig{options: capability.Options{Names: []capability.Name{capability.Isolation}}, between: func(q probe.Question, ask ask) probe.Answer {
		a := ask(q)
		once.Do(func() { stale = a })
		return stale
	}}
	assert.Equal(t, states{capability.Isolation: capability.Broken}, r.round(t).others())
}

func TestWhatWorkedInABaselineIsAskedAgainUntilThereIsAResult(t *testing.T) {
	for _, fault := range []string{"status-429", "content-filter"} {
		r := &rig{options: capability.Options{Context: 1500}, records: allWorked(), server: mock.Options{Fault: fault, Every: 13}}
		assert.Empty(t, r.round(t).others(), "%s: %v", fault, r.records)
	}
	slow := &rig{records: allWorked(), server: mock.Options{Fault: "status-429"}, between: func(q probe.Question, ask ask) probe.Answer {
		time.Sleep(q.Timeout / 2)
		return ask(q)
	}}
	assert.Equal(t, 2, slow.round(t).requests, "probes would wait for each further try")
}

func TestAFlakyServerBreaksNothing(t *testing.T) {
	var mu sync.Mutex
	random := rand.New(rand.NewPCG(1, 2))
	r := &rig{options: capability.Options{Context: 1500}, records: allWorked(), server: mock.Options{Choose: func(*http.Request, string) string {
		mu.Lock()
		defer mu.Unlock()
		return []string{"", "", "status-500", "tokenless"}[random.IntN(4)]
	}}}
	for range length.Of(10, 500) {
		for name, state := range r.round(t).others() {
			require.NotEqual(t, capability.Broken, state, r.reports[name].Reason)
		}
	}
}

func TestServersAndModelsThatAreNotAtFault(t *testing.T) {
	refusal := func(status int, message string) probe.Answer {
		return probe.Answer{Result: probe.Result{Outcome: probe.BadRequest, HTTPStatus: status, Error: message}}
	}
	// mute is a model that talks past the question.
	mute := func(a probe.Answer) probe.Answer {
		a.Message, a.Reasoning, a.AtLimit = probe.Message{Role: "assistant", Content: "Hello there."}, "", false
		return a
	}
	for name, c := range map[string]struct {
		between func(probe.Question, ask) probe.Answer
		want    states
	}{
		"a small context, and the server says so": {func(q probe.Question, ask ask) probe.Answer {
			if len(q.Messages[0].Content) > 8000 {
				return refusal(400, "too long")
			}
			return ask(q)
		}, states{capability.LongContext: capability.Unsupported, capability.PromptCache: capability.Unproven}},
		"the cache mark is refused": {func(q probe.Question, ask ask) probe.Answer {
			if q.Suffix != "" {
				return refusal(403, "no prompt caching")
			}
			return ask(q)
		}, states{capability.PromptCache: capability.Unsupported}},
		"tools are refused with a 500": {func(q probe.Question, ask ask) probe.Answer {
			if len(q.Tools) > 0 {
				return refusal(500, "tools param requires --jinja flag")
			}
			return ask(q)
		}, states{capability.Tools: capability.Unsupported}},
		"tokens written to the cache are not counted": {func(q probe.Question, ask ask) probe.Answer {
			a := ask(q)
			if q.Suffix != "" && a.Result.CachedInputTokens == nil {
				a.Result.InputTokens = new(8)
			}
			return a
		}, states{}},
		"a model that calls no tool, behind a gateway that invents its usage": {func(q probe.Question, ask ask) probe.Answer {
			a := ask(q)
			if a.Result.InputTokens = new(10); len(q.Tools) > 0 {
				return mute(a)
			}
			return a
		}, states{capability.Tools: capability.Unproven}},
		"a model that repeats its call until the limit": {func(q probe.Question, ask ask) probe.Answer {
			a := ask(q)
			a.AtLimit = a.AtLimit || len(a.Message.ToolCalls) > 0
			return a
		}, states{}},
		"a model that reasons for 1,000 tokens": {func(q probe.Question, ask ask) probe.Answer {
			a := ask(q)
			if q.MaxTokens < 1000 {
				a.Message, a.Reasoning, a.AtLimit = probe.Message{}, "Hm", true
			}
			return a
		}, states{}},
		"a model that understands nothing": {func(q probe.Question, ask ask) probe.Answer {
			if q.Schema != nil {
				return ask(q)
			}
			return mute(ask(q))
		}, states{
			capability.Tools: capability.Unproven, capability.SystemPrompt: capability.Unproven, capability.Stop: capability.Unproven,
			capability.MaxTokens: capability.Unproven, capability.LongContext: capability.Unproven, capability.Isolation: capability.Unproven,
			capability.Reasoning: capability.Unsupported,
		}},
	} {
		r := (&rig{between: c.between}).round(t)
		assert.Equal(t, c.want, r.others(), "%s: %v", name, r.records)
	}
}

func TestARoundThatIsCutShortKeepsWhatWasKnown(t *testing.T) {
	known, requests := (&rig{}).round(t).records, 0
	reports := capability.Round(t.Context(), func(context.Context, probe.Question) (probe.Answer, bool) {
		requests++
		return probe.Answer{}, false
	}, probe.Target{API: "openai-chat"}, capability.Options{}, known)
	assert.Equal(t, 1, requests)
	for i, report := range reports {
		assert.Equal(t, capability.Report{Record: known[i]}, report)
	}
}
