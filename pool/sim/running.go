package sim

// startTask starts the task of the first ready runner.
func (m *machine) startTask(id int32, r *runner, e *event) {
	e.value = int64(m.now - r.task.arrived)
	m.tally.start(r.task.id, m.now, m.now-r.task.arrived, r.caller != none)
	spec := m.specOf(r.task)
	r.since, r.outcome = m.now, Completed
	if spec.Throws {
		r.outcome = Failed
	}
	switch {
	case r.stopSeen && (spec.Interruptible || spec.Children > 0):
		r.phase, r.outcome = ending, Interrupted
	case spec.Children > 0:
		m.block(r, withChildren)
		m.startFamily(id)
	default:
		m.doOwnWork(id, r)
	}
}

func (m *machine) doOwnWork(id int32, r *runner) {
	if r.task.duration == 0 {
		r.phase = ending
		return
	}
	m.block(r, working)
	if r.task.origin.load > 0 {
		r.timer = m.cpu.start(m.now, r.task, m.step, id)
		return
	}
	r.timer, r.afterTimer = newTimer(m.now+r.task.duration, m.step, id), ending
	m.timers.push(r.timer)
}

func (m *machine) endTask(id int32, r *runner) {
	t := r.task
	e := m.begin(t.id, r.worker)
	e.value = int64(m.now - r.since)
	m.tally.end(t.id, r.outcome, m.now, m.now-t.arrived)
	if m.ended != nil {
		m.ended(t.arrived, m.now-t.arrived)
	}
	r.task.id = 0
	if r.caller != none {
		m.decide(e, codeCallerCompleted+code(r.outcome-Completed))
		m.resumeCaller(r.caller)
		m.release(id)
	} else {
		m.signs.noteLoad(m.now, m.pool.Active(), m.pool.Workers())
		m.pool.AfterTask()
		r.completed++
		r.phase = seeking
		switch {
		case r.outcome != Failed:
			m.decide(e, codeCompleted+code(r.outcome-Completed))
		case m.hasFuture(t):
			m.decide(e, codeFutureFailed)
		default:
			m.decide(e, codeThrew)
			r.phase = crashing
		}
	}
	if t.isChild() {
		m.childEnded(t.family())
	}
}
