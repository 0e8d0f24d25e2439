package sim

import "github.com/poolscope/poolscope/pool/sim/scenario"

const (
	// storySteps is how far a story is followed from its beginning, and back from the present.
	storySteps = 400_000
	// A story keeps so many events from its beginning and from its end.
	storyHead, storyTail = 8, 56
)

// TaskStory returns the events about a task, up to the present.
func (r *Run) TaskStory(id int64) Events {
	waiting := false
	born := func(m *machine) bool { return m.tally.submitted >= id }
	return r.story(born, func(e *event) (about, last bool) {
		switch {
		case e.task == id:
			waiting = e.code == codeQueued || e.code == codeQueuedNoWorker
			return true, e.code.within(codeCompleted, codeCallerInterrupted) ||
				e.code.within(codeAbort, codeStackOverflow) && e.code != codeCallerRuns && e.code != codeDiscardOldest
		case e.code == codeDiscardOldest && e.value == id, e.code == codeShutdownNow && waiting:
			return true, true
		}
		return false, false
	})
}

// WorkerStory returns the events about a worker, up to the present.
func (r *Run) WorkerStory(id int64) Events {
	born := func(m *machine) bool { return m.threadsCreated >= id }
	return r.story(born, func(e *event) (about, last bool) {
		return e.worker == id || e.target == id, e.worker == id && e.code.within(codeRetired, codeCrashed)
	})
}

// story replays the run on a machine of its own, from before the subject was
// born. Nothing is kept for a subject that nobody asks about.
func (r *Run) story(born func(*machine) bool, match func(*event) (about, last bool)) Events {
	out := Events{Events: []Event{}}
	if !born(r.machine) || born(newMachine(r.script)) {
		return out
	}
	type found struct {
		step  int64
		event event
	}
	var head, tail []found
	present, ring := r.machine.step, new(eventRing)
	m := r.resume(r.checkpoints.latest(func(m *machine) bool { return !born(m) }), ring)
	recent := r.checkpoints.latestBefore(position{never, present - storySteps})

	for ended := false; !ended && m.step < present; {
		begun := len(head) == storyHead || len(head) > 0 && m.step > head[0].step+storySteps
		if begun && recent != nil && recent.step > m.step {
			m = r.resume(recent, ring)
			out.Missed++
		}
		step := m.step + 1
		m.run(scenario.MaxTime, min(present, m.step+recentEvents))
		for ; step <= m.step && !ended; step++ {
			var about bool
			switch about, ended = match(ring.of(step)); {
			case about && len(head) < storyHead:
				head = append(head, found{step, *ring.of(step)})
			case about:
				if tail = append(tail, found{step, *ring.of(step)}); len(tail) > storyTail {
					tail = tail[1:]
					out.Missed++
				}
			}
		}
	}
	for _, f := range append(head, tail...) {
		out.Events = append(out.Events, m.describe(f.step, &f.event))
	}
	return out
}
