package sizing

import (
	"github.com/poolscope/poolscope/pool/sim"
	"github.com/poolscope/poolscope/pool/sim/internal/histogram"
)

// Verdict is how a pool did, over the tasks of all its seeds together. Each
// figure is the worse of the peak's and the steady period's.
type Verdict struct {
	Meets bool `json:"meets"`
	// Slow misses the target for p99, or has no p99. Lossy turns too many tasks away.
	Slow      bool   `json:"slow"`
	Lossy     bool   `json:"lossy"`
	Stability string `json:"stability"`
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

	// lateShare is of the tasks accepted.
	lateShare float64
}

// lateAllowed is what a target for p99 means.
const lateAllowed = 0.01

func (s *Study) verdictOn(samples []*Sample) *Verdict {
	v := &Verdict{P50: new(sim.Millis), P99: new(sim.Millis)}
	stability := Stable
	for _, sample := range samples {
		stability, v.Threads = max(stability, sample.Stability), max(v.Threads, sample.Threads)
		v.Utilization = max(v.Utilization, sample.Utilization)
		// A queue that was filling for part of the run rejected less than it will.
		if sample.Shedding {
			v.Rejected = max(v.Rejected, 1-1/max(1, sample.Utilization))
		}
	}
	s.addPeriod(v, samples, steady)
	s.addPeriod(v, samples, peak)
	if v.Stability = stability.String(); stability != Stable {
		v.lateShare, v.P50, v.P99 = 1, nil, nil
	}
	v.Slow, v.Lossy = v.lateShare > lateAllowed, v.Rejected > s.spec.Rejected
	v.Meets = !v.Slow && !v.Lossy
	// The count is exact and the histogram is not, so the count says on which side of the target p99 lies.
	if target := sim.MillisOf(s.spec.P99); v.P99 != nil && v.Slow != (*v.P99 > target) {
		if *v.P99 = target; v.Slow {
			*v.P99 *= 1.001
		}
	}
	return v
}

// addPeriod keeps the worse of each figure.
func (s *Study) addPeriod(v *Verdict, samples []*Sample, which int) {
	var arrivals, byCallers, unfinished, late int64
	var latency histogram.Histogram
	for _, sample := range samples {
		p := &sample.Periods[which]
		arrivals, byCallers, unfinished, late = arrivals+p.Arrivals, byCallers+p.ByCallers, unfinished+p.Unfinished, late+p.Late
		latency.AddSummary(p.Latency)
	}
	if arrivals == 0 {
		return
	}
	all, accepted := float64(arrivals), latency.Count()+unfinished
	lost := arrivals - accepted
	// With no limit on callers, a pool could pass by leaving them all its work.
	if s.spec.Load.Callers == 0 {
		lost += byCallers
	}
	if share := float64(lost) / all; share > v.Rejected {
		v.Rejected, v.LossiestInPeak = share, which == peak
	}
	v.Unfinished, v.ByCallers = max(v.Unfinished, float64(unfinished)/all), max(v.ByCallers, float64(byCallers)/all)
	v.Tasks += arrivals
	if accepted == 0 {
		return
	}
	v.lateShare = max(v.lateShare, float64(late+unfinished)/float64(accepted))
	keepLater(&v.P50, &latency, (accepted+1)/2)
	if keepLater(&v.P99, &latency, (99*accepted+99)/100) {
		v.SlowestInPeak = which == peak
	}
}

// keepLater raises a figure to the latency of some rank, and reports whether that was later.
func keepLater(figure **sim.Millis, latency *histogram.Histogram, rank int64) bool {
	switch t := sim.MillisOf(latency.Ranked(rank)); {
	case *figure == nil:
		return false
	case rank > latency.Count():
		*figure = nil
	case t > **figure:
		**figure = t
	default:
		return false
	}
	return true
}
