package sim

import (
	"math"
	"math/rand/v2"
	"time"

	"github.com/poolscope/poolscope/pool/internal/ring"
	"github.com/poolscope/poolscope/pool/sim/internal/random"
	"github.com/poolscope/poolscope/pool/sim/scenario"
)

// task has four fields and 32 bytes, the most that Go keeps in registers.
type task struct {
	// id is 0 until its first call to the pool.
	id                int64
	arrived, duration time.Duration
	origin            origin
}

type origin struct {
	// source is the action that made the task or, inverted, a child's family.
	source int32
	// load is its demand for CPU while it runs, out of wholeCore.
	load uint16
	// serial tells it from the other tasks of its action.
	serial uint16
}

func (t task) isChild() bool { return t.origin.source < 0 }

func (t task) family() int32 { return ^t.origin.source }

// childSpec is what every child is like: children inherit no field.
var childSpec = scenario.Task{Interruptible: true}

func (m *machine) specOf(t task) *scenario.Task {
	if t.isChild() {
		return &childSpec
	}
	return &m.script.Actions[t.origin.source].Task
}

// workload is what makes tasks. All that it draws depends on the seed and
// the actions alone, so that two pools can face the very same tasks.
type workload struct {
	streams int64

	action          int32
	curve           rateCurve
	even            bool
	gaps, durations random.Stream
	// offered is how far along the curve the next arrival lies, in arrivals.
	offered     float64
	nextArrival time.Duration
	arrivals    int64

	// An arrival waits in the backlog while callers, all there are, are busy.
	callers, busyCallers int
	backlog              ring.Ring[task]

	slowFactor float64
	slowUntil  time.Duration
}

func (w *workload) canResume() bool { return w.backlog.Len() > 0 && w.busyCallers < w.callers }

// newStream returns the next of the run's independent random streams.
func (m *machine) newStream() random.Stream {
	m.workload.streams++
	return random.New(m.script.Seed, m.workload.streams)
}

func (m *machine) startTraffic(index int32) {
	w, stream := &m.workload, m.script.Actions[index].Stream
	w.action, w.even, w.curve = index, stream.Even, rateCurve{phases: stream.Phases, start: m.now}
	w.gaps, w.durations = m.newStream(), m.newStream()
	if stream.Stopped() {
		// The backlog still has only the callers that it had.
		m.note(codeTrafficStopped, 0, 0).value = int64(index)
		w.nextArrival = never
		return
	}
	m.note(codeTrafficStarted, 0, 0).value = int64(index)
	w.callers = stream.Callers
	if w.callers == 0 {
		w.callers = math.MaxInt
	}
	w.offered = 0
	if w.even {
		w.offered = -1 // the first comes at once
	}
	w.scheduleArrival()
}

func (w *workload) scheduleArrival() {
	gap := w.gaps.Exponential()
	if w.even {
		gap = 1
	}
	w.offered += gap
	w.nextArrival = w.curve.timeOf(w.offered)
}

func (m *machine) arriveFromStream() {
	w := &m.workload
	w.arrivals++
	t := m.newTask(w.action, &w.durations, uint16(w.arrivals))
	w.scheduleArrival()
	if w.busyCallers < w.callers {
		m.arrive(t)
		return
	}
	m.note(codeNoCaller, 0, 0)
	w.backlog.Push(t)
	m.checkWaitingTasks()
}

func (m *machine) newTask(action int32, durations *random.Stream, serial uint16) task {
	spec := &m.script.Actions[action].Task
	duration, share := draw(&spec.Duration, durations), spec.CPU
	if m.now < m.workload.slowUntil {
		// A slow downstream lengthens the waiting, not the computing.
		stretch := share + (1-share)*m.workload.slowFactor
		duration, share = toTime(float64(duration)*stretch), share/stretch
	}
	var load uint16
	if m.cpu.capacity > 0 {
		load = uint16(share*wholeCore + 0.5)
	}
	return task{arrived: m.now, duration: duration, origin: origin{action, load, serial}}
}

func draw(d *scenario.Duration, source *random.Stream) time.Duration {
	low := float64(d.Low)
	switch d.Dist {
	case scenario.Exponential:
		return toTime(low * source.Exponential())
	case scenario.Uniform:
		return toTime(low + float64(d.High-d.Low)*rand.New(source).Float64())
	case scenario.LogNormal:
		return toTime(low * math.Exp(d.Spread*rand.New(source).NormFloat64()/scenario.P99Deviations))
	default:
		return d.Low
	}
}
