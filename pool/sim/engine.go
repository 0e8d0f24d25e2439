// Package sim runs a thread pool on a virtual clock.
//
// A run is a pure function of its scenario: acting on a Run adds an action to
// that scenario, and rewinding replays it from a checkpoint. Every decision
// comes from the same rules as package pool's. Nothing here is safe for
// concurrent use, and every error is a *scenario.Problem.
package sim

import (
	"math"
	"slices"

	"github.com/poolscope/poolscope/pool/sim/scenario"
)

// MaxSteps is the most steps that one call may take.
const MaxSteps = 100_000_000

// usage counts what takes memory.
type usage struct {
	// threads are live workers and busy callers; tasks are those that wait.
	threads, tasks int
}

var (
	// engineLimit is shared by all of an engine's runs, but each may always have guaranteed.
	engineLimit = usage{threads: 100_000, tasks: 2_000_000}
	guaranteed  = usage{threads: 1_000, tasks: 10_000}
	// unlimited is for replaying steps that have been within the limits once.
	unlimited = usage{math.MaxInt, math.MaxInt}

	tooManyWorkers = limitProblem("tooManyWorkers", engineLimit.threads)
	tooManyTasks   = limitProblem("tooManyTasks", engineLimit.tasks)
	tooManySteps   = limitProblem("tooManySteps", MaxSteps)
)

func limitProblem(code string, limit int) *scenario.Problem {
	return &scenario.Problem{Code: code, Values: scenario.Values{Limit: limit}}
}

// Engine holds the runs that share one memory. Its zero value is ready to use.
type Engine struct {
	runs            []*Run
	checkpointBytes int
}

// Options choose what a run keeps beyond its state.
type Options struct {
	// Timeline records each worker's activity, for Run.Timeline.
	Timeline bool
}

// Simulate starts a run at step 0, before the actions at time 0. The run owns the scenario.
func (e *Engine) Simulate(script *scenario.Scenario, options Options) *Run {
	r := &Run{engine: e, script: script, events: new(eventRing)}
	r.weighScript()
	if options.Timeline {
		r.trace = newTrace()
	}
	r.restore(nil)
	e.runs = append(e.runs, r)
	return r
}

// Extend adds the next part of a long scenario, as Scenario.Extend does, to a
// run that has not started. After an error the run is good only for Dispose.
func (r *Run) Extend(text string, toCome int) error {
	err := r.script.Extend(text, toCome)
	if toCome == 0 {
		r.weighScript()
	}
	return err
}

func (r *Run) weighScript() {
	written, _ := r.script.MarshalJSON()
	r.scriptBytes = len(written)
}

// Dispose gives the run's share of the limits back to its engine.
func (r *Run) Dispose() {
	r.dropCheckpointsAfter(0)
	r.engine.runs = slices.DeleteFunc(r.engine.runs, func(other *Run) bool { return other == r })
}

// roomFor returns what a run may use, beside the others as they are now.
// What it holds already is never taken from it.
func (e *Engine) roomFor(r *Run) usage {
	room := engineLimit
	for _, other := range e.runs {
		if other != r {
			used := other.machine.usage()
			room = usage{room.threads - used.threads, room.tasks - used.tasks}
		}
	}
	held := r.machine.usage()
	return usage{max(room.threads, held.threads, guaranteed.threads), max(room.tasks, held.tasks, guaranteed.tasks)}
}

func (m *machine) usage() usage {
	return usage{threads: m.runners.live(), tasks: m.pool.Queued() + m.workload.backlog.Len()}
}

func (m *machine) checkWaitingTasks() {
	if m.pool.Queued()+m.workload.backlog.Len() > m.room.tasks {
		m.passLimit(tooManyTasks)
	}
}

// passLimit stops the machine after the present step.
func (m *machine) passLimit(problem *scenario.Problem) { m.overLimit, m.lastStep = problem, 0 }
