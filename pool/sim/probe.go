package sim

import (
	"time"

	"github.com/poolscope/poolscope/pool/sim/internal/histogram"
	"github.com/poolscope/poolscope/pool/sim/scenario"
)

// Probe runs scenarios forward only, one after another, to measure them. It
// keeps no history, and has an engine's limits to itself.
type Probe struct {
	machine *machine
	events  eventRing
}

// Start begins a run. If ended is not nil, it is told of each task that ends.
func (p *Probe) Start(script *scenario.Scenario, ended func(arrived, latency time.Duration)) {
	m := newMachine(script)
	m.events, m.room, m.ended = &p.events, engineLimit, ended
	// A short run would spend most of its time making these anew, and nothing here counts by them.
	if old := p.machine; old != nil {
		m.tally.wait, m.tally.latency, m.tally.records = old.tally.wait, old.tally.latency, old.tally.records
	}
	p.machine = m
}

// Advance runs all that is due by a time, taking its steps out of budget, and
// reports whether it arrived. After an error the run can only be read.
func (p *Probe) Advance(t time.Duration, budget *int64) (bool, error) {
	m := p.machine
	before := m.step
	arrived := m.run(t, before+min(*budget, MaxSteps))
	*budget -= m.step - before
	if m.overLimit != nil {
		return false, m.overLimit
	}
	return arrived, nil
}

// Gauges are what a probe shows at one moment.
type Gauges struct {
	Workers, Busy, Largest int
	// Backlog is the arrivals that wait for a free caller.
	Queued, Backlog int
	// The rest are running totals. Refused tasks were left to the policy: Lost
	// ones were rejected or discarded, and ByCallers were run by their callers.
	Arrivals, Refused, Lost, ByCallers int64
}

// Gauges reads the run's present.
func (p *Probe) Gauges() Gauges {
	m := p.machine
	return Gauges{
		Workers: m.pool.Workers(), Busy: m.pool.Active(), Largest: m.pool.Largest(),
		Queued: m.pool.Queued(), Backlog: m.workload.backlog.Len(),
		Arrivals:  m.workload.arrivals,
		Refused:   m.tally.decisions[codeRejected],
		Lost:      m.tally.final[Rejected] + m.tally.final[Discarded],
		ByCallers: m.tally.decisions[codeCallerRuns],
	}
}

// Unfinished visits the arrival time of each task that is running, queued or in the backlog.
func (p *Probe) Unfinished(visit func(arrived time.Duration)) {
	m := p.machine
	for i := range m.runners.items {
		if r := &m.runners.items[i]; r.phase != vacant && r.task.id != 0 {
			visit(r.task.arrived)
		}
	}
	pool := m.pool.Clone()
	pool.ShutdownNow(func(t task) { visit(t.arrived) })
	for backlog := m.workload.backlog.Clone(); backlog.Len() > 0; {
		visit(backlog.Pop().arrived)
	}
}

// TakeTimes returns the waits and the latencies that have ended since it was last called.
func (p *Probe) TakeTimes() (wait, latency histogram.Histogram) {
	t := &p.machine.tally
	wait, t.wait = t.wait, wait
	latency, t.latency = t.latency, latency
	return wait, latency
}
