package sim

import (
	"slices"
	"sort"
)

const (
	// checkpointBudget is for all of an engine's runs together.
	checkpointBudget = 64 << 20
	// A checkpoint is taken once there has been a step for every few bytes of
	// state, so that copying costs little beside running.
	bytesPerStep = 4
)

// checkpoints holds copies of a run's machine, in order.
type checkpoints struct {
	saved []*machine
	bytes int
	// spacing is the fewest steps between two, once they have been thinned.
	spacing int64
}

// latestBefore returns the last checkpoint that is not past goal, or nil.
func (c *checkpoints) latestBefore(goal position) *machine {
	return c.latest(func(m *machine) bool { return !m.isPast(goal) })
}

// latest returns the last checkpoint for which early holds, or nil.
func (c *checkpoints) latest(early func(*machine) bool) *machine {
	if n := sort.Search(len(c.saved), func(i int) bool { return !early(c.saved[i]) }); n > 0 {
		return c.saved[n-1]
	}
	return nil
}

// resume returns a machine at a checkpoint or, given nil, at the start.
func (r *Run) resume(checkpoint *machine, events *eventRing) *machine {
	var m *machine
	if checkpoint == nil {
		m = newMachine(r.script)
	} else {
		m = checkpoint.clone()
	}
	m.wiring = wiring{script: r.script, events: events, room: unlimited}
	return m
}

func (r *Run) restore(checkpoint *machine) {
	r.machine = r.resume(checkpoint, r.events)
	r.eventsAfter = r.machine.step
}

func (r *Run) considerCheckpoint() {
	c, m := &r.checkpoints, r.machine
	var last int64
	if len(c.saved) > 0 {
		last = c.saved[len(c.saved)-1].step
	}
	size := m.bytes()
	if m.step-last < max(c.spacing, recentEvents, int64(size/bytesPerStep)) || size > checkpointBudget/2 {
		return
	}
	c.saved = append(c.saved, m.clone())
	r.countCheckpoint(size)
	for r.engine.checkpointBytes > checkpointBudget {
		slices.MaxFunc(r.engine.runs, func(a, b *Run) int { return a.checkpoints.bytes - b.checkpoints.bytes }).thin()
	}
}

func (r *Run) countCheckpoint(bytes int) {
	r.checkpoints.bytes += bytes
	r.engine.checkpointBytes += bytes
}

// thin drops every second checkpoint, and spaces the next ones to match.
func (r *Run) thin() {
	c := &r.checkpoints
	c.spacing = 2 * c.saved[len(c.saved)-1].step / int64(len(c.saved))
	keep := true
	r.dropCheckpoints(func(*machine) bool {
		keep = !keep
		return !keep
	})
}

func (r *Run) dropCheckpointsAfter(step int64) {
	r.dropCheckpoints(func(m *machine) bool { return m.step > step })
}

func (r *Run) dropCheckpoints(drop func(*machine) bool) {
	r.checkpoints.saved = slices.DeleteFunc(r.checkpoints.saved, func(m *machine) bool {
		dropped := drop(m)
		if dropped {
			r.countCheckpoint(-m.bytes())
		}
		return dropped
	})
}
