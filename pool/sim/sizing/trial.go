package sizing

import (
	"math"
	"time"

	"github.com/poolscope/poolscope/pool/sim"
	"github.com/poolscope/poolscope/pool/sim/scenario"
)

const (
	// fewestInPeak is the tasks that a peak needs, over all its repeats, for a p99 of its own.
	fewestInPeak = 1000
	mostRepeats  = 2000
	// patience is how many times longer a run may go on, for a pool near its capacity to settle.
	patience = 4
	// looks is how often the steady period's backlog is read.
	looks = 16
)

// Trial does one job. Its first run has the peak and then a long steady period.
// A peak with too few tasks for a p99 is run again, on other seeds.
//
// When a run's periods are over, the traffic goes on until their tasks have
// ended, so that stopping the run neither hides a late task nor blames a timely one.
type Trial struct {
	study  *Study
	Job    Job
	script *scenario.Scenario
	probe  sim.Probe

	// peakEnd is peakAt if the peak is too slight to be judged by itself.
	peakEnd, end time.Duration
	repeatsLeft  int
	// next is where the run stops next, and stops counts those made.
	next  time.Duration
	stops int
	// last is the gauges at the latest stop, and backlogs their backlog at each look.
	last     sim.Gauges
	backlogs [looks + 1]int

	peak, steady period
	stability    Stability
	utilization  float64
	largest      int
	shedding     bool
}

// Start begins a job that Check or Sweep has asked for.
func (s *Study) Start(job Job) *Trial {
	t := &Trial{study: s, Job: job, script: s.scenarioOf(job.Setting), peakEnd: s.steadyAt}
	l, tasks := &s.spec.Load, float64(job.Tasks)
	if s.steadyAt > s.peakAt {
		inPeak := s.arrivalsBy(s.steadyAt) - l.Steady*s.peakAt.Seconds()
		repeats := min(math.Ceil(tasks/2/inPeak), math.Ceil(3*tasks/s.arrivalsBy(s.steadyAt)), mostRepeats)
		if repeats*inPeak < fewestInPeak {
			t.peakEnd = s.peakAt
		} else {
			t.repeatsLeft, tasks = int(repeats)-1, tasks/2
		}
	}
	t.end = s.steadyAt + toTime(max(tasks/l.Steady, 40*s.load.span))
	t.script.Seed += int64(job.Seed)
	t.startRun()
	return t
}

func (t *Trial) startRun() {
	t.next, t.stops = t.study.peakAt, 0
	target := t.study.spec.P99
	t.probe.Start(t.script, func(arrived, latency time.Duration) {
		if p := t.periodOf(arrived); p != nil {
			p.add(latency, target)
		}
	})
}

func (t *Trial) periodOf(arrived time.Duration) *period {
	switch {
	case arrived <= t.study.peakAt || arrived > t.end:
		return nil
	case arrived <= t.peakEnd:
		return &t.peak
	}
	return &t.steady
}

// Advance takes up to budget steps. It returns the verdict, or nil if there is more to do.
func (t *Trial) Advance(budget int64) *Verdict {
	for {
		arrived, err := t.probe.Advance(t.next, &budget)
		if !arrived && err == nil {
			return nil
		}
		t.read()
		if err != nil {
			if t.stability == "" {
				t.judgeStability()
			}
			if t.stability != Unstable {
				t.stability = Overflow
			}
		} else if t.chooseNextStop() {
			continue
		}
		t.probe.Unfinished(func(arrived time.Duration) {
			if p := t.periodOf(arrived); p != nil {
				p.unfinished++
			}
		})
		if t.repeatsLeft == 0 || t.stability != Stable {
			return t.verdict()
		}
		t.repeatsLeft--
		t.script.Seed += 1 << 20
		t.end = t.peakEnd
		t.startRun()
	}
}

// read credits what has happened since the last stop to the period that it lies in.
func (t *Trial) read() {
	now := t.probe.Gauges()
	if p := t.periodOf(t.next); p != nil {
		p.arrivals += now.Arrivals - t.last.Arrivals
		p.byCallers += now.ByCallers - t.last.ByCallers
	}
	if look := t.stops - 1; look >= 0 && look <= looks {
		t.backlogs[look] = now.Backlog
	}
	t.last, t.largest = now, max(t.largest, now.Largest)
	t.stops++
}

// chooseNextStop reports whether the run goes on.
func (t *Trial) chooseNextStop() bool {
	if look := time.Duration(t.stops - 1); t.next < t.end {
		t.next = t.end - (t.end-t.peakEnd)/looks*(looks-look)
		if look == 0 {
			t.next = t.peakEnd
		}
		return true
	}
	s := t.study
	if t.stability == "" {
		t.judgeStability()
	}
	if needed := 1.01 * s.load.tasksToSettle(t.utilization); t.stability == Unsettled && needed < patience*float64(t.Job.Tasks) {
		t.end = s.steadyAt + toTime(needed/s.spec.Load.Steady)
		t.next, t.stability = t.end, ""
		return true
	}
	followed := t.next - t.end
	span := toTime(s.load.span*stretch(&s.spec.Load)) + 1
	if t.stability != Stable || followed > max(s.shown, 100*min(span, longest)) {
		return false
	}
	waiting := false
	t.probe.Unfinished(func(arrived time.Duration) { waiting = waiting || t.periodOf(arrived) != nil })
	t.next += max(followed, min(span, longest))
	return waiting
}

func (t *Trial) judgeStability() {
	s := t.study
	t.utilization = s.utilization(t.script, t.Job.scale(), t.last)
	t.shedding = t.last.Lost > 0
	switch {
	case t.shedding:
		t.stability = Stable
	case t.backlogGrows():
		t.stability = Unstable
	default:
		t.stability = s.load.stabilityAt(t.utilization, s.spec.Load.Steady*(t.end-s.steadyAt).Seconds())
	}
}

// backlogGrows catches what arithmetic cannot: while every caller is running a
// task, workers stand idle, so the two together do less than their sum.
func (t *Trial) backlogGrows() bool {
	for _, backlog := range t.backlogs[looks/2:] {
		if backlog == 0 {
			return false
		}
	}
	return t.backlogs[looks] > t.backlogs[looks/2]
}

func (t *Trial) verdict() *Verdict {
	spec := t.study.spec
	v := t.steady.judge(spec, false)
	// A queue that was filling for part of the run rejected less than it will.
	if t.shedding {
		v.Rejected = max(v.Rejected, 1-1/max(1, t.utilization))
	}
	if t.peak.arrivals > 0 {
		v.merge(new(t.peak.judge(spec, true)))
	}
	v.Stability, v.Threads, v.Utilization = t.stability, t.largest, t.utilization
	if v.Stability != Stable {
		v.Slow, v.P50, v.P99 = true, nil, nil
	}
	v.Lossy = v.Rejected > spec.Rejected
	v.Meets = !v.Slow && !v.Lossy
	return &v
}
