package sim

import (
	"time"

	"github.com/poolscope/poolscope/pool/internal/rules"
)

// runner is a thread that runs tasks: a worker or, for the length of one
// task, a caller under the callerRuns policy.
type runner struct {
	task task
	// timer is the end of its task or of its keep-alive.
	timer timer
	// since is when its task or its wait began.
	since time.Duration
	// worker is its number. A caller has the number of the worker that it is, or 0.
	worker    int64
	completed int64
	nextReady int32
	// caller is the loop that it goes back to after its task; none for a worker.
	caller int32
	// family is the loop that submits its task's children.
	family            int32
	phase, afterTimer phase
	// birth is why the worker was started.
	birth code
	// outcome is how its task will end.
	outcome               Outcome
	hasTimedOut, stopSeen bool
}

// phase is what a runner does next, or what it is blocked in.
type phase uint8

const (
	vacant phase = iota

	ending
	seeking
	starting

	newborn
	handedTask
	childrenDone
	timedOut
	interrupted
	retiring
	crashing
	tidying

	working
	withChildren
	taking
	polling
	waking
)

func (r *runner) isWorker() bool { return r.phase != vacant && r.caller == none }

// ready gives a runner its turn, after those that are ready already.
func (m *machine) ready(id int32, next phase) {
	r := &m.runners.items[id]
	r.phase, r.nextReady = next, none
	if m.firstReady == none {
		m.firstReady = id
	} else {
		m.runners.items[m.lastReady].nextReady = id
	}
	m.lastReady = id
}

// block ends the turn of r, which is first among the ready.
func (m *machine) block(r *runner, in phase) {
	r.phase = in
	m.firstReady = r.nextReady
}

// work takes the next steps of the first ready runner. The three that every
// task needs follow one another here, with no trip through the main loop.
func (m *machine) work() {
	id := m.firstReady
	r := &m.runners.items[id]
	if r.phase > starting {
		m.rareStep(id, r)
		return
	}
	if r.phase == ending {
		m.endTask(id, r)
		if r.phase != seeking || m.step >= m.lastStep {
			return
		}
	}
	if r.phase == seeking {
		m.getTask(id, r)
		if r.phase != starting || m.step >= m.lastStep {
			return
		}
	}
	m.startTask(id, r, m.note(codeBeforeExecute, r.task.id, r.worker))
}

func (m *machine) rareStep(id int32, r *runner) {
	switch r.phase {
	case childrenDone:
		m.note(codeChildrenDone, r.task.id, r.worker)
		m.doOwnWork(id, r)
	case newborn:
		m.note(r.birth, r.task.id, r.worker)
		r.phase = seeking
		if r.task.id != 0 {
			r.phase = starting
		}
	case handedTask:
		m.note(codeWakeHandedOff, r.task.id, r.worker)
		r.phase = starting
	case timedOut:
		m.note(codeWakeTimeout, 0, r.worker)
		r.phase, r.hasTimedOut = seeking, true
	case interrupted:
		m.note(codeWakeInterrupt, 0, r.worker)
		r.phase = seeking
	case retiring, crashing:
		m.processWorkerExit(id, r)
	case tidying:
		m.terminate(r.worker)
		m.release(id)
	}
}

func (m *machine) getTask(id int32, r *runner) {
	e := m.begin(0, r.worker)
	t, verdict := m.pool.GetTask(rules.Worker(id), r.hasTimedOut)
	e.flag, r.hasTimedOut = r.hasTimedOut, false
	switch verdict {
	case rules.Run:
		m.decide(e, codeGotTask)
		e.task = t.id
		r.task, r.phase = t, starting
	case rules.Take, rules.Poll:
		m.wait(id, r, verdict, e)
	default:
		m.decide(e, codeGotTask+code(verdict))
		r.phase = retiring
	}
}

func (m *machine) wait(id int32, r *runner, verdict rules.Verdict, e *event) {
	config := m.pool.Config()
	if config.Queue == rules.PlainSpin {
		m.decide(e, codeSpin)
	} else {
		m.decide(e, codeGotTask+code(verdict))
	}
	r.since = m.now
	switch {
	case verdict == rules.Take:
		m.block(r, taking)
	case config.KeepAlive == 0:
		m.pool.StopWaiting(rules.Worker(id))
		r.phase = timedOut
	default:
		r.timer = newTimer(m.now+config.KeepAlive, m.step, id)
		m.polling.Push(id)
		m.block(r, polling)
	}
}

// endWait settles the wait of a worker that the rules no longer hold idle.
func (m *machine) endWait(id int32) {
	r := &m.runners.items[id]
	if r.phase == polling {
		m.polling.Remove(id)
	}
	m.tally.idleTime += float64(m.now - r.since)
}

// wake sends an idle worker to a task.
func (m *machine) wake(id int32, next phase, e *event) {
	m.endWait(id)
	r := &m.runners.items[id]
	e.target = r.worker
	// A spinning worker was never parked, so it needs no time to wake.
	if delay := m.script.Pool.WakeUp; delay > 0 && m.pool.Config().Queue != rules.PlainSpin {
		r.phase, r.afterTimer, r.since = waking, next, m.now
		r.timer = newTimer(m.now+delay, m.step, id)
		m.timers.push(r.timer)
		return
	}
	m.ready(id, next)
}

func (m *machine) processWorkerExit(id int32, r *runner) {
	crashed := r.phase == crashing
	why := codeRetired
	if crashed {
		why = codeCrashed
	}
	e := m.note(why, 0, r.worker)
	m.signs.crowdedAt = m.now
	effect := m.pool.ProcessWorkerExit(crashed)
	if effect.Tidy {
		r.phase = tidying
	} else {
		m.release(id)
	}
	m.apply(effect, codeBornReplacement, e)
}

// release ends the first ready runner.
func (m *machine) release(id int32) {
	m.block(&m.runners.items[id], vacant)
	m.runners.remove(id)
}

// startWorker makes a worker that the rules have already counted.
func (m *machine) startWorker(first task, birth code, e *event) {
	m.threadsCreated++
	e.target = m.threadsCreated
	m.signs.crowdedAt = m.now
	m.ready(m.addRunner(runner{task: first, worker: m.threadsCreated, since: m.now, caller: none, birth: birth}), newborn)
}

func (m *machine) addRunner(r runner) int32 {
	id := m.runners.add(r)
	if m.runners.live() > m.room.threads {
		m.passLimit(tooManyWorkers)
	}
	return id
}

// apply carries out what the rules ask of other workers. The terminated hook
// is left to the thread that must run it.
func (m *machine) apply(effect rules.Effect, birth code, e *event) {
	for i := 0; i < effect.Start && m.overLimit == nil; i++ {
		m.startWorker(task{}, birth, e)
	}
	e.flag = effect.InterruptIdle
	for effect.InterruptIdle {
		w, ok := m.pool.NextIdle()
		if !ok {
			break
		}
		m.endWait(int32(w))
		m.ready(int32(w), interrupted)
	}
	if effect.Tidy {
		m.newEra()
	}
}

func (m *machine) terminate(worker int64) {
	m.note(codeTerminated, 0, worker)
	m.pool.Terminate()
	m.newEra()
}
