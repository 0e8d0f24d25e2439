package sim

import "github.com/poolscope/poolscope/pool/sim/internal/random"

// startFamily has a runner submit its task's children. They outlive a parent
// that ends early, so the family's record stays until the last has gone.
func (m *machine) startFamily(parent int32) {
	r := &m.runners.items[parent]
	t := r.task
	r.family = m.addCaller(caller{
		role: family, action: t.origin.source, parent: parent, worker: r.worker,
		remaining: m.specOf(t).Children,
		// Seeded from what the parent was given on arrival, which the pool cannot affect.
		durations: random.New(m.script.Seed, int64(t.origin.serial), int64(t.duration)),
	})
}

func (m *machine) newChild(id int32, c *caller) task {
	c.pending++
	spec := &m.script.Actions[c.action].Task
	return task{arrived: m.now, duration: draw(&spec.ChildDuration, &c.durations), origin: origin{source: ^id}}
}

func (m *machine) awaitChildren(id int32, c *caller) {
	m.note(codeChildrenWaiting, m.runners.items[c.parent].task.id, c.worker).value = int64(c.pending)
	c.next = childrenAwaited
	m.settleFamily(id)
}

func (m *machine) childEnded(id int32) {
	m.callers.items[id].pending--
	m.settleFamily(id)
}

// endParent ends a parent before its children have.
func (m *machine) endParent(id int32, outcome Outcome) {
	c := &m.callers.items[id]
	m.runners.items[c.parent].outcome = outcome
	m.ready(c.parent, ending)
	c.parent = none
	m.settleFamily(id)
}

func (m *machine) settleFamily(id int32) {
	switch c := &m.callers.items[id]; {
	case c.pending > 0:
	case c.parent == none:
		m.callers.remove(id)
	case c.next == childrenAwaited && !c.lostChild:
		m.ready(c.parent, childrenDone)
		m.callers.remove(id)
	}
}
