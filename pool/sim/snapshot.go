package sim

import (
	"time"

	"github.com/poolscope/poolscope/pool/internal/rules"
	"github.com/poolscope/poolscope/pool/sim/scenario"
)

// Snapshot is a run's present state. The first ten fields, but for Step, are
// what the JDK's getters would return.
type Snapshot struct {
	Now                Millis `json:"now"`
	Step               int64  `json:"step"`
	Shutdown           bool   `json:"shutdown"`
	Terminated         bool   `json:"terminated"`
	PoolSize           int    `json:"poolSize"`
	ActiveCount        int    `json:"activeCount"`
	QueueSize          int    `json:"queueSize"`
	LargestPoolSize    int    `json:"largestPoolSize"`
	CompletedTaskCount int64  `json:"completedTaskCount"`
	ThreadsCreated     int64  `json:"threadsCreated"`

	State     string        `json:"state"`
	Ctl       int32         `json:"ctl"`
	Pool      scenario.Pool `json:"pool"`
	KeepAlive Millis        `json:"keepAlive"`
	WakeUp    Millis        `json:"wakeUp"`
	Rate      float64       `json:"rate"`
	// Stream is the action that started the present traffic, or nil.
	Stream  *scenario.Action `json:"stream"`
	Workers []WorkerView     `json:"workers"`
	// Cells has one letter for each worker, as phaseViews gives it.
	Cells       string       `json:"cells"`
	Queue       []QueuedView `json:"queue"`
	Callers     []CallerView `json:"callers"`
	BusyCallers int          `json:"busyCallers"`
	Backlog     int          `json:"backlog"`
	Symptoms    []string     `json:"symptoms"`
}

// WorkerView describes one worker.
type WorkerView struct {
	ID        int64   `json:"id"`
	Name      string  `json:"name"`
	State     string  `json:"state"`
	Task      *int64  `json:"task"`
	Child     *int64  `json:"child"`
	Since     Millis  `json:"since"`
	Until     *Millis `json:"until"`
	Completed int64   `json:"completed"`
}

// QueuedView describes one queued task.
type QueuedView struct {
	ID       int64  `json:"id"`
	Since    Millis `json:"since"`
	Priority int    `json:"priority"`
}

// CallerView describes a caller that is running a task itself.
type CallerView struct {
	Task      int64   `json:"task"`
	Since     Millis  `json:"since"`
	Until     *Millis `json:"until"`
	Remaining int     `json:"remaining"`
}

// Detail says how much a snapshot describes one by one.
type Detail struct {
	Workers, FirstWorker, Queue int
}

const (
	describedCallers = 8
	// Listing a priority queue in order takes quadratic time.
	mostDescribedQueued = 1000
)

type phaseView struct {
	cell  byte
	state string
}

var phaseViews = [...]phaseView{
	newborn: {'n', "starting"}, starting: {'r', "running"}, handedTask: {'u', "waking"}, waking: {'u', "waking"},
	working: {'r', "running"}, childrenDone: {'w', "waiting"}, withChildren: {'w', "waiting"}, ending: {'r', "running"},
	seeking: {'g', "seeking"}, timedOut: {'g', "seeking"}, interrupted: {'g', "seeking"},
	taking: {'t', "take"}, polling: {'p', "poll"},
	retiring: {'x', "retiring"}, tidying: {'x', "retiring"}, crashing: {'c', "crashed"},
}

// Snapshot describes the present.
func (r *Run) Snapshot(detail Detail) Snapshot {
	m := r.machine
	pool, state := r.script.Pool, m.pool.State()
	pool.Config = *m.pool.Config()
	s := Snapshot{
		Now: MillisOf(r.now), Step: m.step, Shutdown: state > rules.Running, Terminated: state == rules.Terminated,
		PoolSize: m.pool.Workers(), ActiveCount: m.pool.Active(), QueueSize: m.pool.Queued(),
		LargestPoolSize: m.pool.Largest(), CompletedTaskCount: m.pool.Completed(), ThreadsCreated: m.threadsCreated,
		State: stateNames[state], Ctl: (int32(state)-1)<<29 | int32(m.pool.Workers()),
		Pool: pool, KeepAlive: MillisOf(pool.KeepAlive), WakeUp: MillisOf(pool.WakeUp),
		Workers: []WorkerView{}, Queue: []QueuedView{}, Callers: []CallerView{},
		Backlog: m.workload.backlog.Len(), Symptoms: m.symptoms(r.now),
	}
	if s.Stream = m.stream(); s.Stream != nil {
		s.Rate, _ = offeredBy(s.Stream.Stream, r.now-s.Stream.At)
	}
	for _, t := range m.pool.Head(min(detail.Queue, mostDescribedQueued)) {
		s.Queue = append(s.Queue, QueuedView{t.id, MillisOf(t.arrived), m.specOf(t).Priority})
	}
	m.describeRunners(&s, detail)
	return s
}

func (m *machine) describeRunners(s *Snapshot, detail Detail) {
	cells := make([]byte, 0, m.runners.live())
	for i := range m.runners.items {
		switch r := &m.runners.items[i]; {
		case r.isWorker():
			if len(cells) >= detail.FirstWorker && len(s.Workers) < detail.Workers {
				s.Workers = append(s.Workers, m.describeWorker(r))
			}
			cells = append(cells, m.viewOf(r).cell)
		case r.phase != vacant && r.worker == 0 && !r.task.isChild():
			if s.BusyCallers++; s.BusyCallers <= describedCallers {
				remaining := m.callers.items[r.caller].remaining
				s.Callers = append(s.Callers, CallerView{r.task.id, MillisOf(r.since), m.deadlineOf(r), remaining})
			}
		}
	}
	s.Cells = string(cells)
}

func (m *machine) viewOf(r *runner) phaseView {
	if m.isSpinning(r) {
		return phaseView{'s', "spin"}
	}
	return phaseViews[r.phase]
}

func (m *machine) isSpinning(r *runner) bool {
	return m.pool.Config().Queue == rules.PlainSpin && (r.phase == taking || r.phase == polling)
}

func (m *machine) describeWorker(r *runner) WorkerView {
	view := WorkerView{
		ID: r.worker, Name: *m.threadName(r.worker), State: m.viewOf(r).state, Task: orNull(r.task.id),
		Since: MillisOf(r.since), Until: m.deadlineOf(r), Completed: r.completed,
	}
	if r.phase == starting {
		view.Since = MillisOf(m.now)
	}
	if r.phase == withChildren {
		if helper := m.callers.items[r.family].helper; helper != none {
			view.Child = orNull(m.runners.items[helper].task.id)
		}
	}
	return view
}

// deadlineOf returns when a runner's task or wait will end, if that is known.
func (m *machine) deadlineOf(r *runner) *Millis {
	var at time.Duration
	switch {
	case r.phase == working && r.task.origin.load > 0:
		at = m.cpu.realTime(r.timer.at)
	case r.phase == working || r.phase == polling || r.phase == waking:
		at = r.timer.at
	case r.phase == starting:
		at = m.now + r.task.duration
	case r.phase == ending:
		at = m.now
	default:
		return nil
	}
	return new(MillisOf(at))
}

// History says how far a run reaches on either side of the present.
type History struct {
	End struct {
		Now  Millis `json:"now"`
		Step int64  `json:"step"`
	} `json:"end"`
	NextAt  *Millis `json:"nextAt"`
	CanUndo bool    `json:"canUndo"`
	Actions int     `json:"actions"`
}

// History describes the run's past and future.
func (r *Run) History() History {
	h := History{CanUndo: r.abandoned != nil, Actions: len(r.script.Actions)}
	h.End.Now, h.End.Step = MillisOf(r.end.now), r.end.step
	if at := r.machine.nextAt(); at <= scenario.MaxTime {
		h.NextAt = new(MillisOf(at))
	}
	return h
}
