package sim

import (
	"math/bits"
	"sort"

	"github.com/poolscope/poolscope/pool/internal/rules"
	"github.com/poolscope/poolscope/pool/sim/scenario"
)

// perform starts an action.
func (m *machine) perform(index int32) {
	switch action := m.script.Actions[index]; action.Do {
	case scenario.Execute, scenario.Submit:
		m.addCaller(caller{role: batch, action: index, remaining: action.Count, durations: m.newStream()})
	case scenario.Traffic:
		m.startTraffic(index)
	case scenario.Slowdown:
		m.note(codeSlowdown, 0, 0).value = int64(index)
		m.workload.slowFactor, m.workload.slowUntil = action.Factor, m.now+action.For
	case scenario.Set:
		var problem *rules.Problem
		if m.setters, problem = m.pool.Plan(action.Change); problem != nil {
			m.note(codeSetRefused, 0, 0).value = int64(index)
		} else {
			m.addCaller(caller{role: operator, action: index, next: callSetter})
		}
	case scenario.Prestart:
		e := m.begin(0, 0)
		effect := m.pool.Prestart(action.Count)
		m.decide(e, codePrestartNone+code(min(1, effect.Start)))
		e.value = int64(effect.Start)
		m.apply(effect, codeBornPrestart, e)
	case scenario.Shutdown:
		e := m.note(codeShutdown, 0, 0)
		m.afterShutdown(m.pool.Shutdown(), e)
	case scenario.ShutdownNow:
		e := m.note(codeShutdownNow, 0, 0)
		e.value = int64(m.pool.Queued())
		m.afterShutdown(m.pool.ShutdownNow(func(t task) { m.drop(t, Drained) }), e)
		m.interruptBusyWorkers()
	}
}

func (m *machine) callSetter(id int32, c *caller) {
	setting := m.setters[0]
	m.setters = m.setters[1:]
	e := m.note(codeSetCore+code(bits.TrailingZeros8(uint8(setting))), 0, 0)
	effect := m.pool.Set(setting, &m.script.Actions[c.action].Change.To)
	e.value = int64(effect.Start)
	m.newEra()
	m.signs.noteSetting(m.now, setting)
	m.apply(effect, codeBornCoreRaised, e)
	if len(m.setters) > 0 {
		m.pushCaller(id)
	} else {
		m.callers.remove(id)
	}
}

func (m *machine) newEra() { m.eras = append(m.eras, era{*m.pool.Config(), m.pool.State()}) }

func (m *machine) afterShutdown(effect rules.Effect, e *event) {
	m.newEra()
	m.apply(effect, 0, e)
	if effect.Tidy {
		m.addCaller(caller{role: operator, next: runTerminatedHook})
	}
}

// interruptBusyWorkers does so in the order of their numbers.
func (m *machine) interruptBusyWorkers() {
	var busy []int32
	for id := range m.runners.items {
		if r := &m.runners.items[id]; r.isWorker() && r.task.id != 0 {
			busy = append(busy, int32(id))
		}
	}
	sort.Slice(busy, func(a, b int) bool { return m.runners.items[busy[a]].worker < m.runners.items[busy[b]].worker })
	for _, id := range busy {
		m.interrupt(id)
	}

	cut := func(t timer) bool { return m.runners.items[t.runner()].phase == ending }
	m.timers.cancel(cut)
	m.cpu.cancel(m.now, cut, func(id int32) uint16 { return m.runners.items[id].task.origin.load })
}

func (m *machine) interrupt(id int32) {
	switch r := &m.runners.items[id]; r.phase {
	case waking:
		r.stopSeen = true
	case withChildren:
		if helper := m.callers.items[r.family].helper; helper != none {
			m.interrupt(helper) // the child that the parent is running absorbs it
		} else {
			m.endParent(r.family, Interrupted)
		}
	case working:
		if m.specOf(r.task).Interruptible {
			r.outcome = Interrupted
			m.ready(id, ending)
		}
	}
}
