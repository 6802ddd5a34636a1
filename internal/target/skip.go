package target

// SkipReason is why a probe that was due has no result.
type SkipReason string

// The values of the label reason on llmcanary_probes_skipped_total.
const (
	InFlight   SkipReason = "in_flight" // max_in_flight probes were under way
	Late       SkipReason = "late"      // this process was held up
	Local      SkipReason = "local"     // this process lacked descriptors, ports or memory, or panicked
	Paused     SkipReason = "paused"
	OverBudget SkipReason = "budget"
)

// SkipReasons lists every reason.
func SkipReasons() []SkipReason { return []SkipReason{InFlight, Late, Local, Paused, OverBudget} }

// Resting reports whether the skip is on purpose, and so no fault.
func (r SkipReason) Resting() bool { return r == Paused || r == OverBudget }
