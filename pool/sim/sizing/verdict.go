package sizing

import "github.com/poolscope/poolscope/pool/sim"

// Stability says whether a run's figures would hold if it went on.
type Stability string

// From best to worst.
const (
	Stable Stability = "stable"
	// Unsettled is so near its capacity that no run of this length can vouch for it.
	Unsettled Stability = "unsettled"
	// Overflow passed the engine's limit on waiting tasks or on threads.
	Overflow Stability = "overflow"
	// Unstable has more tasks in hand the longer it runs.
	Unstable Stability = "unstable"
)

// Verdict is how a pool did. Each figure is the worst of the peak and the
// steady period, and of all the seeds.
type Verdict struct {
	Meets bool `json:"meets"`
	// Slow misses the target for p99, or has no p99. Lossy turns too many tasks away.
	Slow      bool      `json:"slow"`
	Lossy     bool      `json:"lossy"`
	Stability Stability `json:"stability"`
	// P50 and P99 are the latency of the tasks accepted, where one that never
	// ended is later than any. They are nil if that is all there is to say.
	P50 *sim.Millis `json:"p50"`
	P99 *sim.Millis `json:"p99"`
	// Rejected is the share of tasks that were rejected or discarded, or left to callers of which there is no end.
	Rejected float64 `json:"rejected"`
	// Unfinished is the share still queued, running or waiting for a caller when the run ended.
	Unfinished float64 `json:"unfinished"`
	ByCallers  float64 `json:"byCallers"`
	// SlowestInPeak and LossiestInPeak say which period P99 and Rejected are from.
	SlowestInPeak  bool `json:"slowestInPeak"`
	LossiestInPeak bool `json:"lossiestInPeak"`
	// Threads is the most that were alive at once.
	Threads int `json:"threads"`
	// Utilization is the share of the pool's capacity that the steady load asks for.
	Utilization float64 `json:"utilization"`
	// Tasks is how many were judged in all.
	Tasks int64 `json:"tasks"`
}

// flawless changes nothing when it is merged into another verdict.
func flawless() Verdict {
	return Verdict{Meets: true, Stability: Stable, P50: new(sim.Millis), P99: new(sim.Millis)}
}

// merge keeps the worse of each figure.
func (v *Verdict) merge(other *Verdict) {
	v.Meets, v.Slow, v.Lossy = v.Meets && other.Meets, v.Slow || other.Slow, v.Lossy || other.Lossy
	if other.Stability != Stable && v.Stability != Unstable && (v.Stability != Overflow || other.Stability == Unstable) {
		v.Stability = other.Stability
	}
	if later(other.P50, v.P50) {
		v.P50 = other.P50
	}
	if later(other.P99, v.P99) {
		v.P99, v.SlowestInPeak = other.P99, other.SlowestInPeak
	}
	if other.Rejected > v.Rejected {
		v.Rejected, v.LossiestInPeak = other.Rejected, other.LossiestInPeak
	}
	v.Unfinished, v.ByCallers = max(v.Unfinished, other.Unfinished), max(v.ByCallers, other.ByCallers)
	v.Threads, v.Utilization = max(v.Threads, other.Threads), max(v.Utilization, other.Utilization)
	v.Tasks += other.Tasks
}

func later(a, b *sim.Millis) bool { return b != nil && (a == nil || *a > *b) }
