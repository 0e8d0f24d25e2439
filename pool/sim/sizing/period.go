package sizing

import (
	"time"

	"github.com/poolscope/poolscope/pool/sim"
	"github.com/poolscope/poolscope/pool/sim/internal/histogram"
	"github.com/poolscope/poolscope/pool/sim/scenario"
)

// period follows the tasks that arrive in one stretch of a run, however late they end.
type period struct {
	arrivals, byCallers, unfinished int64
	// late counts the tasks that ended after the target, exactly.
	late    int64
	latency histogram.Histogram
}

func (p *period) judge(spec *scenario.Study, isPeak bool) Verdict {
	accepted, all := p.latency.Count()+p.unfinished, float64(max(1, p.arrivals))
	lost := p.arrivals - accepted
	// With no limit on callers, a pool could pass by leaving them all its work.
	if spec.Load.Callers == 0 {
		lost += p.byCallers
	}
	v := Verdict{
		Slow: 100*(p.late+p.unfinished) > accepted || accepted == 0, Stability: Stable,
		P50: p.percentile(50), P99: p.percentile(99),
		Rejected: float64(lost) / all, Unfinished: float64(p.unfinished) / all, ByCallers: float64(p.byCallers) / all,
		SlowestInPeak: isPeak, LossiestInPeak: isPeak, Tasks: p.arrivals,
	}
	// The count is exact and the histogram is not, so the count says on which side of the target p99 lies.
	if target := millis(spec.P99); v.P99 != nil && v.Slow != (*v.P99 > target) {
		*v.P99 = target
		if v.Slow {
			*v.P99 *= 1.001
		}
	}
	return v
}

func (p *period) percentile(percent int64) *sim.Millis {
	ended := p.latency.Count()
	rank := (percent*(ended+p.unfinished) + 99) / 100
	if rank > ended || ended == 0 {
		return nil
	}
	return new(millis(p.latency.Ranked(rank)))
}

func (p *period) add(latency, target time.Duration) {
	p.latency.Add(latency)
	if latency > target {
		p.late++
	}
}
