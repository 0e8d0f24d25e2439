// Package sizing judges pools against a target, and finds the smallest that meets it.
//
// A Study decides which runs are needed and what they mean, but leaves it to
// its driver to do them, in any order and on any thread: Check and Sweep
// return the Jobs that they lack, Start does one, and Record takes its sample.
// The answers depend on the study alone. Every error is a *scenario.Problem.
package sizing

import (
	"math"
	"time"

	"github.com/poolscope/poolscope/pool/internal/rules"
	"github.com/poolscope/poolscope/pool/sim"
	"github.com/poolscope/poolscope/pool/sim/scenario"
)

const (
	// maxArrivals is the most tasks in the shortest run that covers a load.
	maxArrivals = 20_000_000
	// longest is the most that a task, a ramp or a peak may take.
	longest = 1000 * time.Hour
)

// Study is one load, one target and one pool, with the samples known so far.
type Study struct {
	spec   *scenario.Study
	script *scenario.Scenario
	load   demand
	// A run warms up, and ramps, until peakAt. Its peak lasts until steadyAt.
	peakAt, steadyAt time.Duration
	// shown is how much of a run is charted.
	shown time.Duration

	known []entry
}

// New reads a study from its JSON.
func New(text string) (*Study, error) {
	spec, err := scenario.ParseStudy(text)
	if err != nil {
		return nil, err
	}
	l := &spec.Load
	s := &Study{spec: spec, load: demandOf(l)}
	peak := max(l.Spike, l.Slowdown)
	for field, seconds := range []float64{s.load.span, l.Ramp.Seconds(), l.Spike.Seconds(), l.Slowdown.Seconds()} {
		if seconds > longest.Seconds() {
			name := [...]string{"duration", "ramp.over", "spike.for", "slowdown.for"}[field]
			return nil, &scenario.Problem{Field: "load." + name, Code: "aboveMaximum", Values: scenario.Values{Limit: "1000h"}}
		}
	}

	warmUp := roundUp(max(20*s.load.span, (peak+l.Ramp).Seconds()/6, 0.001))
	s.peakAt = toTime(warmUp) + l.Ramp
	s.steadyAt = s.peakAt + peak
	s.shown = s.steadyAt + max(2*peak, l.Ramp/2, toTime(3*warmUp))
	if peak+l.Ramp == 0 {
		s.shown = toTime(roundUp(max(4*warmUp, 12_000/l.Rate)))
	}
	if s.arrivalsBy(s.steadyAt+toTime(3*warmUp)) > maxArrivals {
		return nil, scenario.TooHeavy(maxArrivals)
	}
	s.script, err = spec.Scenario(s.peakAt)
	return s, err
}

// arrivalsBy returns about how many tasks arrive by a time after the peak.
func (s *Study) arrivalsBy(t time.Duration) float64 {
	l := &s.spec.Load
	return l.Steady*t.Seconds() + (l.Peak-l.Steady)*l.Spike.Seconds()
}

// Outline describes a study's runs.
type Outline struct {
	// Scenario is the charted run.
	Scenario *scenario.Scenario `json:"scenario"`
	// KeepAlive is the pool's.
	KeepAlive sim.Millis `json:"keepAlive"`
	PeakAt    sim.Millis `json:"peakAt"`
	SteadyAt  sim.Millis `json:"steadyAt"`
	// P99 and Rejected are the target.
	P99      sim.Millis `json:"p99"`
	Rejected float64    `json:"rejected"`
	// Threads and PeakThreads are how many the load keeps busy on average. PeakCores is its need for CPU.
	Threads     float64 `json:"threads"`
	PeakThreads float64 `json:"peakThreads"`
	PeakCores   float64 `json:"peakCores"`
}

// Outline needs no run.
func (s *Study) Outline() Outline {
	return Outline{
		Scenario: s.script, KeepAlive: sim.MillisOf(s.spec.Pool.KeepAlive), PeakAt: sim.MillisOf(s.peakAt), SteadyAt: sim.MillisOf(s.steadyAt),
		P99: sim.MillisOf(s.spec.P99), Rejected: s.spec.Rejected,
		Threads: s.load.threads, PeakThreads: s.load.peakThreads, PeakCores: s.load.peakCores,
	}
}

// Job names one trial: a pool on one seed.
type Job struct {
	Setting
	// Seed counts from the study's.
	Seed int `json:"seed"`
	// Tasks is about how many to judge.
	Tasks int `json:"tasks"`
}

// Setting is a pool of a fixed size that rejects what its queue cannot hold.
type Setting struct {
	// Threads may also be ownPool or idealPool.
	Threads  int `json:"threads"`
	Capacity int `json:"capacity"`
	// Growth is the traffic added, in percent.
	Growth int `json:"growth"`
}

const (
	// ownPool is the study's pool.
	ownPool = 0
	// idealPool has a thread and a core for every task.
	idealPool = -1
)

func (s *Study) poolOf(at Setting) scenario.Pool {
	pool := s.spec.Pool
	if at.Threads == ownPool {
		return pool
	}
	pool.Config = rules.Config{Core: at.Threads, Max: at.Threads, KeepAlive: time.Minute, Capacity: at.Capacity}
	if at.Threads == idealPool {
		pool.Core, pool.Max = 0, rules.Unbounded
	}
	if at.Capacity == 0 {
		pool.Queue = rules.Synchronous
	}
	return pool
}

// scenarioOf returns a scenario of the caller's own, which is only fit to be run.
func (s *Study) scenarioOf(at Setting) *scenario.Scenario {
	script, _ := s.spec.Scenario(s.peakAt) // New has seen it succeed
	script.Pool = s.poolOf(at)
	if at.Threads == idealPool {
		script.Cores = 0
	}
	for _, action := range script.Actions {
		if action.Do == scenario.Traffic {
			for i := range action.Stream.Phases {
				action.Stream.Phases[i].From *= at.scale()
				action.Stream.Phases[i].To *= at.scale()
			}
		}
	}
	return script
}

func (at Setting) scale() float64 { return 1 + float64(at.Growth)/100 }

// round returns the numbers that people choose: 1, 2, 5, 10, 20 and so on, from rung 0.
func round(rung int) float64 {
	return [...]float64{1, 2, 5}[(rung+30)%3] * math.Pow10((rung+30)/3-10)
}

func roundUp(x float64) float64 {
	rung := -18
	for round(rung) < x {
		rung++
	}
	return round(rung)
}

func toTime(seconds float64) time.Duration { return time.Duration(seconds*float64(time.Second) + 0.5) }
