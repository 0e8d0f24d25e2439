package sizing

import "github.com/poolscope/poolscope/pool/sim/internal/histogram"

// Stability says whether a run's figures would hold if it went on.
type Stability uint8

// From best to worst.
const (
	unjudged Stability = iota
	Stable
	// Unsettled is so near its capacity that no run of this length can vouch for it.
	Unsettled
	// Overflow passed the engine's limit on waiting tasks or on threads.
	Overflow
	// Unstable has more tasks in hand the longer it runs.
	Unstable
)

func (s Stability) String() string {
	return [...]string{"", "stable", "unsettled", "overflow", "unstable"}[s]
}

// The periods of a run that are judged.
const (
	steady = iota
	peak
)

// Sample is what one trial saw. Only Record needs to understand it.
type Sample struct {
	Periods   [2]period
	Stability Stability
	// Shedding says that the pool rejected or discarded some tasks.
	Shedding    bool
	Utilization float64
	Threads     int
}

// period counts the tasks that arrived in one stretch of a run, however late they ended.
type period struct {
	Arrivals, ByCallers, Unfinished int64
	// Late counts those that ended after the target, exactly.
	Late    int64
	Latency histogram.Summary
}
