package capability

import (
	"fmt"
	"math"
	"time"
)

// State is what is known of a capability.
type State string

// The states.
const (
	Works       State = "works"
	Broken      State = "broken"      // the server is at fault, or it used to work
	Unsupported State = "unsupported" // it never worked, and the server refuses it or reports none
	Unproven    State = "unproven"    // it never worked and the model may be too weak, or there is no result
)

// States lists the states.
func States() []State { return []State{Works, Broken, Unsupported, Unproven} }

const (
	// brokenOdds is how much likelier a break must be than chance.
	brokenOdds  = 40_000
	maxTries    = 20 // in one round
	sparedTries = 2
	// presumedPasses is how much less a model is trusted to explain findings that point at the server.
	presumedPasses = 4
	// firstSuspects is how many such findings in a row break a capability that has never worked.
	firstSuspects = 10
	// firstTries is how many chances a model gets before it is called unproven.
	firstTries = 4
	// recoveryTries is how many tries in a row end a break, so that one that comes and goes stays broken.
	recoveryTries = 5
	// longestDoubt is how many tries may pass and miss by turns before that is put down to chance.
	longestDoubt = 60
	// remembered bounds the record, so that it follows a model that slowly changes.
	remembered = 200
)

// Record is what one replica has shown of one capability. It is stored as JSON.
type Record struct {
	Name      Name      `json:"name"`
	State     State     `json:"state"`
	Reason    string    `json:"reason"`              // one line of evidence, which may quote the server
	Worked    bool      `json:"worked,omitempty"`    // it has worked at some time
	Since     time.Time `json:"since,omitzero"`      // when State began
	CheckedAt time.Time `json:"checked_at,omitzero"` // the end of the last round that had a result

	Usual tally `json:"usual,omitzero"`
	// Recent holds the tries since a miss that is neither put down to chance yet, nor to a break.
	Recent tally `json:"recent,omitzero"`
}

type tally struct {
	Passes int `json:"passes"`
	Misses int `json:"misses"`
	// Suspects are the recent misses that point at the server.
	Suspects int `json:"suspects,omitempty"`
	// Run is how many of the recent misses came after the last pass.
	Run int `json:"run,omitempty"`
}

// NewRecord returns the record of a capability that has not been tried.
func NewRecord(name Name) Record { return Record{Name: name, State: Unproven, Reason: "no result yet"} }

// WorkedBefore returns a record for a capability that is only known to have worked, as in a saved report.
func WorkedBefore(name Name) Record {
	r := NewRecord(name)
	r.Worked, r.Usual.Passes = true, 4 // the least with which one round can show a break
	return r
}

// learn takes the finding of a round's nth try, and reports whether to try again.
func (r *Record) learn(f finding, n int) (again bool) {
	switch {
	case f.kind == fault:
		r.set(Broken, f.reason)
	case f.kind == outage, f.kind == unclear && r.Worked:
		if r.State == Unproven {
			r.Reason = "no result: " + f.reason
			return r.Worked && n < firstTries // or one 429 would fail a comparison with a baseline
		}
	case r.State == Broken && !r.Worked && (f.kind == miss || f.kind == unclear) && n < recoveryTries:
		return true
	case f.kind == unclear:
		r.set(Unproven, f.reason)
	case r.State == Broken && f.kind == pass && n < min(recoveryTries, (r.Usual.Passes+recoveryTries)/(r.Usual.Misses+1)):
		return true
	case r.State == Broken && f.kind != pass && (r.Worked || f.kind == suspect):
		r.Reason = f.reason
	case r.Worked:
		inDoubt := r.weigh(f)
		return (inDoubt || f.kind == pass && n < r.Name.usualTries()) && n < r.mostTries()
	default:
		return r.learnFirst(f) && n < maxTries
	}
	return false
}

// mostTries spares a long check that usually misses, and so would be in doubt in every round.
// Its tries still add up from one round to the next.
func (r *Record) mostTries() int {
	if r.Name.IsLong() && r.Usual.Misses > r.Usual.Passes {
		return sparedTries
	}
	return maxTries
}

// weigh sets the tries since a miss against the record, until they show either chance or a break.
func (r *Record) weigh(f finding) (inDoubt bool) {
	r.Recent.add(f)
	switch odds := r.odds(); {
	case f.kind == pass && odds < 1:
		r.settle()
		r.set(Works, f.reason)
		return false
	case f.kind != pass && odds >= brokenOdds:
		r.set(Broken, fmt.Sprintf("%s (%s)", f.reason, r.Recent))
		return false
	case f.kind != pass:
		r.Reason = fmt.Sprintf("%s (%s, which may be chance)", f.reason, r.Recent)
		// Tries with a pass among them cannot show a total break, so the count must start again.
		if r.Recent.Passes > 0 && r.Recent.Passes+r.Recent.Misses >= longestDoubt {
			run := r.Recent.Run // it may be the start of one
			r.Recent.Misses -= run
			r.settle()
			r.Recent = tally{Misses: run, Run: run}
		}
	case r.State != Works:
		r.State, r.Reason = Works, f.reason
	}
	return true
}

// learnFirst is for a capability that has never worked.
func (r *Record) learnFirst(f finding) (again bool) {
	if f.kind == refused {
		r.set(Unsupported, f.reason)
		return false
	}
	r.Recent.add(f)
	if r.Recent.Suspects >= firstSuspects {
		r.set(Broken, fmt.Sprintf("%s (%s)", f.reason, r.Recent))
		return false
	}
	if f.kind == suspect {
		return true
	}
	r.settle()
	// Misses from before it worked must not hide a break for long after.
	r.Usual.Misses = min(r.Usual.Misses, 2*firstTries)
	switch f.kind {
	case pass:
		r.Worked = true
		r.set(Works, f.reason)
		return false
	case absent:
		r.set(Unsupported, f.reason)
		return r.Usual.Misses < 2
	default:
		r.set(Unproven, f.reason+"; the model may be too weak")
		return r.Usual.Misses < firstTries
	}
}

func (r *Record) set(state State, reason string) {
	r.State, r.Reason, r.Recent = state, reason, tally{}
}

// settle puts the recent tries down to chance.
func (r *Record) settle() {
	r.Usual.Passes += r.Recent.Passes
	r.Usual.Misses += r.Recent.Misses
	if r.Usual.Passes+r.Usual.Misses > remembered {
		r.Usual = tally{Passes: (r.Usual.Passes + 1) / 2, Misses: (r.Usual.Misses + 1) / 2}
	}
	r.Recent = tally{}
}

// odds is how much better a break explains the recent tries than the usual pass rate does. A break
// takes all of the passes or half of them. The usual rate is uncertain: it has a beta distribution.
func (r *Record) odds() float64 {
	a, b := float64(r.Usual.Passes+2), float64(r.Usual.Misses+1)
	// A few suspects among plain misses are what a weak model gives.
	if r.Recent.Suspects > 0 && r.Recent.Suspects == r.Recent.Misses {
		a += presumedPasses
	}
	passes, misses := float64(r.Recent.Passes), float64(r.Recent.Misses)
	chance := logBeta(a+passes, b+misses) - logBeta(a, b)
	under := func(rate float64) float64 { return math.Exp(passes*math.Log(rate) + misses*math.Log1p(-rate) - chance) }
	odds := under(a/(a+b)/2) / 2
	if passes == 0 {
		odds += math.Exp(-chance) / 2
	}
	return odds
}

func logBeta(a, b float64) float64 {
	x, _ := math.Lgamma(a)
	y, _ := math.Lgamma(b)
	z, _ := math.Lgamma(a + b)
	return x + y - z
}

func (t *tally) add(f finding) {
	if f.kind == pass {
		t.Passes, t.Run = t.Passes+1, 0
	} else {
		t.Misses, t.Run = t.Misses+1, t.Run+1
	}
	if f.kind == suspect || f.kind == refused {
		t.Suspects++
	}
}

func (t tally) String() string {
	return fmt.Sprintf("%d of %d tries failed", t.Misses, t.Passes+t.Misses)
}
