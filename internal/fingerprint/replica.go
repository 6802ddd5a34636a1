package fingerprint

import "time"

// windowRounds is how many answers to each prompt are compared with the reference.
const windowRounds = 8

// State is the verdict on a replica.
type State string

// The states.
const (
	Learning    State = "learning"
	Same        State = "same"
	Changed     State = "changed"
	Unavailable State = "unavailable"
)

// States lists every state.
func States() []State { return []State{Learning, Same, Changed, Unavailable} }

// Status is where a replica stands.
type Status struct {
	State      State
	Comparison           // the last one made
	Since      time.Time // when it was first Changed
	Reason     string    // why it is Unavailable
	Learned    int       // answers towards a reference, of [Requests]
}

// Replica follows the answers of one server. It is safe for concurrent use.
type Replica struct {
	group   *Group
	address string

	rotation rotation
	window   [promptCount]struct {
		observations [windowRounds]observation
		added        int
		context      Context
	}
	answers  int // ever added to the window
	answered time.Time

	learning     *learning // nil unless it is making a reference
	verdict      Comparison
	incomparable bool   // a full window had too little in common with the reference
	raisedBy     Method // the method that found the change; empty after a restart
}

type learning struct {
	profile *Profile
	answers int
	failure error // why the last attempt gave no reference
}

// Next returns the request to send. Its result goes to [Replica.Add] or [Replica.Fail].
func (r *Replica) Next() Request {
	r.group.mu.Lock()
	defer r.group.mu.Unlock()
	return r.rotation.next()
}

// Fail notes a request that gave no answer to go by. That never makes a change.
func (r *Replica) Fail(q Request, cause string) {
	r.group.mu.Lock()
	defer r.group.mu.Unlock()
	r.rotation.fail(q, cause)
}

// Add takes the answer to q, and judges the replica anew.
func (r *Replica) Add(q Request, s Sample) {
	g, o, now := r.group, observe(s), s.At
	g.mu.Lock()
	defer g.mu.Unlock()
	if !r.rotation.answer(q, &o) {
		return
	}
	r.answered = now
	w := &r.window[q.index]
	w.observations[w.added%windowRounds], w.context = o, s.Context
	w.added++
	r.answers++

	switch {
	case g.reference() == nil:
		r.learnFirst(r.learn(q, &o, s.Context), now)
	case r.isChanged() && g.settings.Pinned == nil:
		r.relearn(r.learn(q, &o, s.Context), now)
	}
	if g.reference() != nil {
		r.judge(now)
	}
}

// learn adds to the profile that is being made, and reports whether it is fit to be a reference.
func (r *Replica) learn(q Request, o *observation, context Context) (whole bool) {
	if r.learning == nil {
		r.learning = &learning{profile: NewProfile()}
	}
	l := r.learning
	l.profile.Prompts[q.index].add(o)
	l.profile.Prompts[q.index].Context = context
	if l.answers++; l.answers < Requests {
		return false
	}
	err := l.profile.whyUseless()
	if changedMeanwhile := Compare(l.profile, r.recent(), r.group.settings.Tolerance).Changed(); err != nil || changedMeanwhile {
		r.learning = &learning{profile: NewProfile(), failure: err}
		return false
	}
	return true
}

// learnFirst makes the first reference. A replica that differs from its siblings waits
// for one of them to, unless there turns out to be no majority.
func (r *Replica) learnFirst(whole bool, now time.Time) {
	if whole && (r.learning.answers >= 2*Requests || !r.group.isOutvoted(r, now)) {
		r.group.adopt(r.learning.profile)
	}
}

// relearn replaces the reference once a change has held for long enough. The siblings must have
// agreed throughout the learning: for a moment, ones that are changing themselves seem to.
func (r *Replica) relearn(whole bool, now time.Time) {
	g := r.group
	due := now.Sub(g.memory.Changed[r.address]) >= g.settings.RelearnAfter
	switch {
	case r.learning.answers%promptCount != 0: // a vote costs a comparison for each sibling
	case g.isOutvoted(r, now):
		r.learning = nil
	case due && whole:
		g.adopt(r.learning.profile)
	case due && r.learning.failure != nil: // the new behaviour makes no reference, and the change must still end
		g.adopt(nil)
	}
}

func (r *Replica) isChanged() bool { return !r.group.memory.Changed[r.address].IsZero() }

func (r *Replica) judge(now time.Time) {
	g := r.group
	r.verdict = Compare(g.reference(), r.recent(), g.settings.Tolerance)
	changed, full := r.isChanged(), r.answers >= windowRounds*promptCount
	r.incomparable = full && r.verdict.Method == ""
	// The few answers after a restart cannot show that a change is over, nor can tokens for one in log probabilities.
	blind := !full || r.incomparable || r.verdict.Method == ByAnswers && r.raisedBy != ByAnswers && g.reference().allows(ByLogprobs)
	switch {
	case r.verdict.Changed() && !changed:
		r.raisedBy = r.verdict.Method
		g.setChanged(r.address, now)
	case changed && !blind && r.verdict.Distance <= r.verdict.clear:
		r.learning = nil
		g.setChanged(r.address, time.Time{})
	}
}

// recent sums up the window.
func (r *Replica) recent() *Profile {
	p := NewProfile()
	for i := range r.window {
		w := &r.window[i]
		for j := range min(w.added, windowRounds) {
			p.Prompts[i].add(&w.observations[j])
		}
		p.Prompts[i].Context = w.context
	}
	return p
}

// Status returns where the replica stands.
func (r *Replica) Status() Status {
	r.group.mu.Lock()
	defer r.group.mu.Unlock()
	s := Status{Comparison: r.verdict, Since: r.group.memory.Changed[r.address]}
	switch l := r.learning; {
	case !s.Since.IsZero():
		s.State = Changed
	case r.rotation.isFruitless():
		s.State, s.Reason = Unavailable, r.rotation.cause
	case l != nil && l.failure != nil:
		s.State, s.Reason = Unavailable, l.failure.Error()
	case l != nil:
		s.State, s.Learned = Learning, min(l.answers, Requests)
	case s.Method != "":
		s.State = Same
	case r.incomparable:
		s.State, s.Reason = Unavailable, "the answers no longer have what the reference was made of, such as log probabilities"
	default:
		s.State = Learning // its own first answers, to compare with a reference that is already there
	}
	return s
}

// Profiles returns the reference, which may be nil, and the recent answers.
func (r *Replica) Profiles() (reference, recent *Profile) {
	r.group.mu.Lock()
	defer r.group.mu.Unlock()
	return r.group.reference(), r.recent()
}
