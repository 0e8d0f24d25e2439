package sim

import (
	"github.com/poolscope/poolscope/pool/internal/rules"
	"github.com/poolscope/poolscope/pool/sim/internal/random"
	"github.com/poolscope/poolscope/pool/sim/scenario"
)

// caller is a thread part way through its calls to the pool. An arrival that
// the pool accepts at once never needs one.
type caller struct {
	// task is the one in hand, from its rejection until the policy settles it.
	task task
	// durations is its own stream, so that the pool cannot affect what is drawn.
	durations random.Stream
	// worker is the number of the worker that it is, or 0.
	worker    int64
	remaining int
	// action is what it performs, or what made the parent.
	action int32
	below  int32
	// helper is the runner with which it runs a task itself, or none.
	helper int32
	role   role
	next   call

	// For a family: the parent's runner, or none once the parent has ended;
	// and the children that are neither ended nor dropped.
	parent  int32
	pending int
	// A family that has lost a child waits for ever.
	lostChild bool
}

type role uint8

const (
	batch role = iota + 1
	arrival
	family
	operator
)

// call is what a caller does next.
type call uint8

const (
	handOver call = iota
	applyPolicy
	tryAgain
	awaitChildren
	childrenAwaited
	callSetter
	runTerminatedHook
)

func (m *machine) addCaller(c caller) int32 {
	c.helper = none
	id := m.callers.add(c)
	m.pushCaller(id)
	return id
}

func (m *machine) pushCaller(id int32) {
	above := &m.topCaller
	if m.latestCaller != none {
		above = &m.callers.items[m.latestCaller].below
	}
	m.callers.items[id].below, *above = *above, id
	m.latestCaller = id
}

// call takes one step of the top caller.
func (m *machine) call() {
	id := m.topCaller
	c := &m.callers.items[id]
	m.topCaller, m.latestCaller = c.below, none
	switch c.next {
	case handOver:
		c.remaining--
		c.task = m.admit(m.nextTaskOf(id, c))
		fallthrough
	case tryAgain:
		if m.execute(c.task, c.worker) {
			m.resumeCaller(id)
		} else {
			c.next = applyPolicy
			m.pushCaller(id)
		}
	case applyPolicy:
		m.reject(id, c)
	case awaitChildren:
		m.awaitChildren(id, c)
	case callSetter:
		m.callSetter(id, c)
	case runTerminatedHook:
		m.terminate(0)
		m.callers.remove(id)
	}
	// Whoever this call woke goes above the caller that made it.
	if m.topCaller == id {
		m.latestCaller = none
	}
}

func (m *machine) nextTaskOf(id int32, c *caller) task {
	if c.role == family {
		return m.newChild(id, c)
	}
	return m.newTask(c.action, &c.durations, uint16(c.remaining))
}

// resumeCaller sends a caller on from a task that is out of its hands.
func (m *machine) resumeCaller(id int32) {
	c := &m.callers.items[id]
	c.helper = none
	switch {
	case c.remaining > 0:
		c.next = handOver
	case c.role == family:
		c.next = awaitChildren
	default:
		if c.role == arrival {
			m.workload.busyCallers--
		}
		m.callers.remove(id)
		return
	}
	m.pushCaller(id)
}

// arrive hands over one task of the traffic.
func (m *machine) arrive(t task) {
	if t = m.admit(t); !m.execute(t, 0) {
		m.workload.busyCallers++
		m.addCaller(caller{task: t, role: arrival, next: applyPolicy})
	}
}

// admit numbers a task at its first call to the pool.
func (m *machine) admit(t task) task {
	t.id = m.tally.admit()
	return t
}

// execute makes one call to the pool, and reports whether it took the task.
func (m *machine) execute(t task, worker int64) bool {
	e := m.begin(t.id, worker)
	decision := m.pool.Execute(t, m.specOf(t).Priority)
	m.decide(e, codeBelowCore+code(decision.Route))
	e.value = int64(decision.Refusal)
	if decision.Route != rules.Queued {
		return m.takeOtherRoute(t, decision, e)
	}
	m.checkWaitingTasks()
	if taker, ok := m.pool.NextTaker(); ok {
		m.wake(int32(taker), seeking, e)
	}
	return true
}

// takeOtherRoute carries out every route but the plain wait in the queue.
func (m *machine) takeOtherRoute(t task, decision rules.Decision, e *event) bool {
	switch decision.Route {
	case rules.HandedOff:
		m.runners.items[decision.Taker].task = t
		m.wake(int32(decision.Taker), handedTask, e)
	case rules.BelowCore:
		m.startWorker(t, codeBornBelowCore, e)
	case rules.BelowMax:
		m.startWorker(t, codeBornBelowMax, e)
	case rules.QueuedNoWorker:
		m.startWorker(task{}, codeBornNoWorker, e)
	case rules.Rejected:
		if decision.Refusal == rules.Full && m.pool.Active() < m.pool.Workers() {
			m.signs.rejectedBesideIdleUntil = m.now + lingers
		}
		return false
	}
	return true
}

func (m *machine) reject(id int32, c *caller) {
	t := c.task
	e := m.begin(t.id, c.worker)
	rejection, oldest := m.pool.Reject()
	m.decide(e, codeAbort+code(rejection))
	switch rejection {
	case rules.Throw, rules.NothingToDrop:
		m.tally.turnAway(t.id, Rejected)
		if c.role == family {
			c.pending--
			m.endParent(id, Failed)
		} else {
			m.resumeCaller(id)
		}
	case rules.Drop, rules.DropAfterShutdown:
		m.drop(t, Discarded)
		m.resumeCaller(id)
	case rules.DropOldest:
		e.value = oldest.id
		m.drop(oldest, Discarded)
		c.next = tryAgain
		m.pushCaller(id)
	case rules.RunInCaller:
		helper := m.addRunner(runner{task: t, worker: c.worker, caller: id})
		c.helper = helper
		m.ready(helper, starting)
		m.startTask(helper, &m.runners.items[helper], e)
	}
}

// drop ends a task that will never run, and whose future never completes.
func (m *machine) drop(t task, outcome Outcome) {
	m.tally.turnAway(t.id, outcome)
	if outcome == Discarded && m.hasFuture(t) {
		m.signs.lostFuture = true
	}
	if t.isChild() {
		m.callers.items[t.family()].lostChild = true
		m.childEnded(t.family())
	}
}

func (m *machine) hasFuture(t task) bool {
	return t.isChild() || m.script.Actions[t.origin.source].Do == scenario.Submit
}
