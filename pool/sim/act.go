package sim

import (
	"slices"
	"time"

	"github.com/poolscope/poolscope/pool/sim/scenario"
)

// branch is a line of history, with the position at which a run left it.
type branch struct {
	actions     []*scenario.Action
	scriptBytes int
	trace       *trace
	left, end   position
}

// Act does something now, and records it in the scenario. The fields are a
// JSON object. In mid-instant it first finishes the instant. In the past it
// forks history: later actions that came through Act are dropped. On an error
// nothing has changed.
//
// It takes up to budget steps of the action, and reports whether that was all.
// If the rest passes a limit, the call that takes it undoes the action.
func (r *Run) Act(verb, fields string, budget int64) (bool, error) {
	action, err := scenario.ParseAction(verb, fields, r.now)
	if err != nil {
		return false, err
	}
	before := &branch{r.script.Actions, r.scriptBytes, r.trace.clone(), r.position(), r.end}
	if _, err := r.AdvanceTo(r.now, NoBudget); err != nil {
		// This instant passes a limit. Acting just before it may be the way out.
		action.MoveTo(r.now)
	}
	forks := r.end != r.position()
	if err := r.insert(action, forks); err != nil {
		r.revertTo(before)
		return false, err
	}
	r.unfinished = &attempt{before, r.abandoned, action.At}
	if forks {
		r.abandoned = before
	}
	return r.AdvanceTo(r.now, budget)
}

// attempt is an action whose instant has not been finished, with what undoes it.
type attempt struct {
	before, abandoned *branch
	at                time.Duration
}

func (r *Run) insert(action *scenario.Action, forks bool) error {
	if action.Do == scenario.Set {
		if _, problem := r.machine.pool.Plan(action.Change); problem != nil {
			return scenario.Refused("", problem)
		}
	}
	at := r.machine.nextAction
	past, future := r.script.Actions[:at:at], r.script.Actions[at:]
	if forks {
		future = slices.DeleteFunc(slices.Clone(future), func(later *scenario.Action) bool {
			if later.Added {
				r.scriptBytes -= later.Bytes()
			}
			return later.Added
		})
	}
	action.Added = true
	if r.scriptBytes += action.Bytes(); r.scriptBytes > scenario.MaxBytes {
		return limitProblem("tooLarge", scenario.MaxBytes>>20)
	}
	if len(past)+len(future) >= scenario.MaxActions {
		return limitProblem("tooManyActions", scenario.MaxActions)
	}
	if forks || len(future) > 0 {
		r.script.Actions = slices.Concat(past, []*scenario.Action{action}, future)
	} else {
		r.script.Actions = append(r.script.Actions, action)
	}
	r.forgetFuture()
	return nil
}

// Undo takes back the latest fork, and reports whether there was one.
func (r *Run) Undo() bool {
	if r.abandoned == nil {
		return false
	}
	r.revertTo(r.abandoned)
	r.abandoned = nil
	return true
}

func (r *Run) revertTo(b *branch) {
	if !slices.Equal(r.script.Actions, b.actions) {
		r.dropCheckpointsAfter(b.left.step)
		r.restore(r.checkpoints.latestBefore(b.left))
	}
	r.script.Actions, r.scriptBytes, r.trace, r.end = b.actions, b.scriptBytes, b.trace, b.end
	r.unfinished = nil
	r.returnTo(b.left)
}
