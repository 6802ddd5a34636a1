package capability

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llmcanary/llmcanary/internal/testkit/length"
)

// play runs rounds against a model that passes that share of tries, and fails the others in any of those ways.
func play(r *Record, random *rand.Rand, rounds int, share float64, failures ...kind) (tries int) {
	for range rounds {
		for n, again := 1, true; again; n++ {
			f := finding{kind: failures[0]}
			if len(failures) > 1 {
				f.kind = failures[random.IntN(len(failures))]
			}
			if tries++; random.Float64() < share {
				f.kind = pass
			}
			again = r.learn(f, n)
		}
	}
	return tries
}

// countAlarms plays new targets for life rounds each, and counts how often one becomes broken.
func countAlarms(targets, life int, share float64, failures ...kind) (alarms, tries int) {
	random := rand.New(rand.NewPCG(1, 2))
	for range targets {
		r := NewRecord(Tools)
		for range life {
			was := r.State
			if tries += play(&r, random, 1, share, failures...); r.State == Broken && was != Broken {
				alarms++
			}
		}
	}
	return alarms, tries
}

func TestAWeakModelRaisesUnderOneFalseAlarmIn10000Rounds(t *testing.T) {
	length.SkipIfShort(t)
	const rounds = 200_000
	for _, share := range length.Of([]float64{0.7}, []float64{0.7, 0.3, 0.95}) {
		for _, life := range []int{1, 20, 2000} { // the rounds of one target: a check, a day, three months
			for _, failure := range []kind{miss, suspect} {
				if failure == suspect && share < 0.7 {
					continue // an endpoint that garbles most calls is broken, whoever's doing that is
				}
				alarms, tries := countAlarms(rounds/life, life, share, failure)
				t.Logf("passes %v, fails as %d, lives %d rounds: %d alarms, %.1f tries a round", share, failure, life, alarms, float64(tries)/rounds)
				assert.Less(t, alarms, rounds/10_000, "passes %v, fails as %d, lives %d rounds", share, failure, life)
			}
		}
	}
}

func TestABreakIsFoundAfterARunOfPasses(t *testing.T) {
	length.SkipIfShort(t)
	const targets = 2000
	random := rand.New(rand.NewPCG(3, 4))
	caught := func(name Name, passes, rounds int, share float64) (n int) {
		for range targets {
			r := NewRecord(name)
			play(&r, random, passes, 1, miss)
			for i := 0; i < rounds && r.State != Broken; i++ {
				play(&r, random, 1, share, miss)
			}
			if r.State == Broken {
				n++
			}
		}
		t.Logf("%s after %d good rounds, with %v passing: %d of %d within %d rounds", name, passes, share, n, targets, rounds)
		return n
	}
	for _, name := range []Name{Tools, LongContext} {
		for _, passes := range []int{4, 24, 250} {
			assert.Equal(t, targets, caught(name, passes, 1, 0))
		}
	}
	for _, passes := range []int{24, 48, 250} {
		assert.Greater(t, caught(Tools, passes, 5, 0.5), targets*99/100)
	}
	// A long check has one try a round, so one time in 32, five rounds meet no failure at all.
	for _, passes := range []int{48, 250} {
		assert.Greater(t, caught(LongContext, passes, 5, 0.5), targets*9/10)
	}
}

// SmolLM2-135M seldom calls a tool, and now and then writes the call as text.
func TestOneSuspectAmongAWeakModelsMissesIsNoBreak(t *testing.T) {
	r := NewRecord(Tools)
	r.learn(finding{kind: pass}, 1)
	for range 18 {
		r.learn(finding{kind: miss}, 1)
	}
	r.learn(finding{kind: suspect}, 1)
	assert.Equal(t, Works, r.State, r.Reason)
}

func TestAModelThatSeldomPassesAndFailsInManyWaysRaisesFewFalseAlarms(t *testing.T) {
	length.SkipIfShort(t)
	const targets, life = 1000, 50
	for _, share := range []float64{0, 0.05, 0.1, 0.3} {
		alarms, _ := countAlarms(targets, life, share, miss, miss, miss, unclear, suspect)
		t.Logf("passes %v: %d alarms in %d rounds", share, alarms, targets*life)
		assert.Less(t, alarms, 3*targets*life/10_000, "passes %v", share)
	}
}

// On Ollama, SmolLM2-135M passed system_prompt on its first tries, and two in five from then on.
func TestALuckyStartLeavesNoLastingDoubtThatHidesABreak(t *testing.T) {
	length.SkipIfShort(t)
	const targets = 500
	for _, share := range []float64{0.2, 0.4, 0.7} {
		for _, rounds := range []int{3, 10, 50} {
			random, caught, tries := rand.New(rand.NewPCG(1, 2)), 0, 0
			for range targets {
				r := NewRecord(SystemPrompt)
				play(&r, random, 2, 1, miss)
				play(&r, random, rounds, share, miss)
				tries += play(&r, random, 1, share, miss)
				if play(&r, random, 10, 0, miss); r.State == Broken {
					caught++
				}
			}
			t.Logf("passes %v for %d rounds: %.1f tries a round, and %d of %d breaks found", share, rounds, float64(tries)/targets, caught, targets)
			assert.Greater(t, caught, targets*99/100, "passes %v for %d rounds", share, rounds)
		}
	}
}

func TestABreakThatBeginsInADoubtIsNotLearnedAsUsual(t *testing.T) {
	for _, name := range []Name{Tools, LongContext} {
		for _, good := range []int{1, 3, 10} {
			r, random := NewRecord(name), rand.New(rand.NewPCG(1, 2))
			play(&r, random, good, 1, miss)
			for n, k := range []kind{miss, miss, pass} {
				r.learn(finding{kind: k}, n+1)
			}
			play(&r, random, 4, 0, miss)
			assert.Equal(t, Broken, r.State, "%s after %d good rounds", name, good)
		}
	}
}

func TestAWrongParserStaysBrokenThroughAFewPlainMisses(t *testing.T) {
	random, r := rand.New(rand.NewPCG(1, 2)), NewRecord(Tools)
	nineInTen := append(slices.Repeat([]kind{suspect}, 9), miss)
	play(&r, random, 24, 0, nineInTen...)
	for n := range 1000 {
		play(&r, random, 1, 0, nineInTen...)
		require.Equal(t, Broken, r.State, "round %d", n)
	}
}

func TestALongCheckThatSeldomPassesStaysCheap(t *testing.T) {
	const rounds = 1000
	r := NewRecord(LongContext)
	assert.Less(t, play(&r, rand.New(rand.NewPCG(1, 2)), rounds, 0.1, miss), 2*rounds)
	assert.Equal(t, Works, r.State)
}

func TestStates(t *testing.T) {
	type step struct {
		rounds int
		kind   kind
		want   State
	}
	for name, steps := range map[string][]step{
		"a weak model":            {{50, miss, Unproven}, {1, pass, Works}},
		"a fault on a first run":  {{1, fault, Broken}, {1, outage, Broken}, {1, pass, Works}},
		"a dropped feature":       {{1, suspect, Broken}, {9, suspect, Broken}, {1, unclear, Unproven}},
		"a drop on a weak model":  {{50, miss, Unproven}, {1, suspect, Broken}, {1, miss, Unproven}},
		"a refusal":               {{1, refused, Unsupported}, {1, pass, Works}, {1, refused, Broken}},
		"a cache that goes":       {{1, absent, Unsupported}, {20, pass, Works}, {1, absent, Broken}, {1, pass, Works}},
		"an outage":               {{1, outage, Unproven}, {9, pass, Works}, {99, outage, Works}, {99, unclear, Works}},
		"a break after one round": {{1, pass, Works}, {4, miss, Broken}},
	} {
		r := NewRecord(Tools)
		for i, s := range steps {
			play(&r, rand.New(rand.NewPCG(1, 2)), s.rounds, 0, s.kind)
			assert.Equal(t, s.want, r.State, "%s, step %d", name, i)
		}
	}
}

func TestABreakThatComesAndGoesMostlyStaysBroken(t *testing.T) {
	random, broken := rand.New(rand.NewPCG(5, 6)), 0
	r := NewRecord(Isolation)
	play(&r, random, 50, 1, fault)
	for range 1000 {
		if play(&r, random, 1, 0.5, fault); r.State == Broken {
			broken++
		}
	}
	assert.Greater(t, broken, 900)
}

func TestARecordIsStoredWhole(t *testing.T) {
	r := NewRecord(Tools)
	random := rand.New(rand.NewPCG(1, 2))
	play(&r, random, 1, 1, miss)
	play(&r, random, 1, 0, miss)
	require.NotZero(t, r.Recent)
	stored, err := json.Marshal(r)
	require.NoError(t, err)
	var back Record
	require.NoError(t, json.Unmarshal(stored, &back))
	assert.Equal(t, r, back)
}
