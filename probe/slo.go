package probe

import "time"

// SLO holds a target's latency thresholds. A zero threshold is not set.
type SLO struct {
	TTFT, TTFO, E2EL, TPOT time.Duration
}

// SLOVerdict says whether a probe met one objective. A failure misses them all;
// a success has no verdict for a figure that it lacks.
type SLOVerdict struct {
	// Name is "availability", "ttft", "ttfo", "e2el", "tpot" or "goodput".
	Name      string  `json:"name"`
	Threshold float64 `json:"threshold_seconds,omitempty"` // 0 for availability and goodput
	Good      bool    `json:"good"`
}

// Judge returns the verdicts on r. A figure equal to its threshold is good.
// For a failed r, such as the zero Result, that is every objective in force.
func (s SLO) Judge(r Result) []SLOVerdict {
	good := !r.Failed()
	verdicts := []SLOVerdict{{Name: "availability", Good: good}}
	for _, o := range []struct {
		name      string
		threshold time.Duration
		figure    *float64
	}{{"ttft", s.TTFT, r.TTFT}, {"ttfo", s.TTFO, r.TTFO}, {"e2el", s.E2EL, r.E2EL}, {"tpot", s.TPOT, r.TPOT}} {
		if o.threshold == 0 || !r.Failed() && o.figure == nil {
			continue
		}
		met := !r.Failed() && *o.figure <= o.threshold.Seconds()
		verdicts = append(verdicts, SLOVerdict{o.name, o.threshold.Seconds(), met})
		good = good && met
	}
	return append(verdicts, SLOVerdict{Name: "goodput", Good: good})
}
