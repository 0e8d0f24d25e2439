package sizing

import (
	"math"

	"github.com/poolscope/poolscope/pool/internal/rules"
	"github.com/poolscope/poolscope/pool/sim"
	"github.com/poolscope/poolscope/pool/sim/scenario"
)

// demand is what arithmetic says of a load. No run is long enough to tell a
// queue that grows slowly from one that wanders, so stability is judged by this.
type demand struct {
	// mean is a task's duration in seconds. span is a time that few tasks pass many times over.
	mean, span float64
	// variability is the squared coefficient of variation of the gaps, plus that of the durations.
	variability float64
	// threads is how many the steady load keeps busy, by Little's law.
	threads, peakThreads, peakCores float64
}

func demandOf(l *scenario.Load) demand {
	low, high := l.Duration.Low.Seconds(), l.Duration.High.Seconds()
	d := demand{mean: low}
	switch l.Duration.Dist {
	case scenario.Exponential:
		d.variability = 1
	case scenario.Uniform:
		d.mean = (low + high) / 2
		d.variability = (high - low) * (high - low) / 12 / max(d.mean*d.mean, 1e-18)
	case scenario.LogNormal:
		sigma := l.Duration.Spread / scenario.P99Deviations
		d.mean = low * math.Exp(sigma*sigma/2)
		d.variability = math.Exp(sigma*sigma) - 1
	}
	if !l.Even {
		d.variability++
	}
	d.span = max(d.mean, high/5)
	d.threads = l.Steady * d.mean
	d.peakThreads = l.Peak * d.mean * stretch(l)
	d.peakCores = l.Peak * d.mean * l.CPU
	return d
}

// stretch is how many times longer a task takes in the slowdown.
func stretch(l *scenario.Load) float64 { return l.CPU + (1-l.CPU)*l.Factor }

// utilization returns the share of a pool's threads or cores, whichever is
// shorter, that the steady load asks for. A pool is credited with the threads
// above core only if the run has shown that it starts them.
func (s *Study) utilization(script *scenario.Scenario, scale float64, seen sim.Gauges) float64 {
	pool, l := &script.Pool, &s.spec.Load
	threads := float64(max(1, pool.Core))
	if pool.Eager || seen.Refused > 0 || float64(seen.Largest) > threads {
		threads = float64(pool.Max)
	}
	if seen.ByCallers > 0 {
		threads += float64(l.Callers)
		if l.Callers == 0 {
			threads = rules.Unbounded
		}
	}
	used := scale * s.load.threads / threads
	if script.Cores > 0 {
		used = max(used, scale*s.load.threads*l.CPU/float64(script.Cores))
	}
	return used
}

// stabilityAt judges a pool that sheds nothing, over a run of so many tasks.
func (d *demand) stabilityAt(utilization, tasks float64) Stability {
	switch {
	case utilization > 1+rounding || utilization > 1-rounding && d.variability > 0:
		return Unstable
	case tasks < d.tasksToSettle(utilization):
		return Unsettled
	}
	return Stable
}

const rounding = 1e-9

// tasksToSettle is the length of a run whose spare capacity is three deviations of the work offered.
func (d *demand) tasksToSettle(utilization float64) float64 {
	spare := max(1-utilization, rounding)
	return 9 * d.variability * utilization * utilization / (spare * spare)
}
