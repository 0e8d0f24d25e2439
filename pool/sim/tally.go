package sim

import (
	"slices"
	"time"
	"unsafe"

	"github.com/poolscope/poolscope/pool/sim/internal/histogram"
)

// Outcome is where a task stands.
type Outcome uint8

// The outcomes. A task is Queued from its first call until it starts or is turned away.
const (
	Queued Outcome = iota
	Running
	Completed
	Failed
	Interrupted
	Rejected
	Discarded
	Drained
)

var outcomeNames = [...]string{
	"queued", "running", "completed", "failed", "interrupted", "rejected", "discarded", "drained",
}

func (o Outcome) String() string { return outcomeNames[o] }

// MarshalText writes the outcome's name.
func (o Outcome) MarshalText() ([]byte, error) { return []byte(o.String()), nil }

const (
	// recentTasks is how many records Run.Tasks returns, and recordRing the power of two above it.
	recentTasks = 10_000
	recordRing  = 1 << 14
)

// tally counts what became of the tasks, in bounded memory.
type tally struct {
	submitted int64
	// final counts the outcomes from Completed on; the others follow from them.
	final         [len(outcomeNames)]int64
	wait, latency histogram.Histogram
	// idleTime sums the waits that workers have ended, in nanoseconds.
	idleTime  float64
	decisions [256]int64
	records   []record
}

type record struct {
	startedAt, endedAt time.Duration
	outcome            Outcome
	byCaller           bool
}

func (t *tally) admit() int64 {
	if len(t.records) < recordRing {
		t.records = append(t.records, record{})
	}
	t.records[t.submitted&(recordRing-1)].outcome = Queued
	t.submitted++
	return t.submitted
}

// recent reports whether a task's record has not yet been reused.
func (t *tally) recent(id int64) bool { return id > t.submitted-recordRing }

func (t *tally) record(id int64) *record { return &t.records[(id-1)&(recordRing-1)] }

func (t *tally) start(id int64, now, wait time.Duration, byCaller bool) {
	t.wait.Add(wait)
	if t.recent(id) {
		r := t.record(id)
		r.outcome, r.startedAt, r.byCaller = Running, now, byCaller
	}
}

func (t *tally) end(id int64, outcome Outcome, now, latency time.Duration) {
	t.latency.Add(latency)
	t.final[outcome&7]++
	if t.recent(id) {
		r := t.record(id)
		r.outcome, r.endedAt = outcome, now
	}
}

func (t *tally) turnAway(id int64, outcome Outcome) {
	t.final[outcome]++
	if t.recent(id) {
		t.record(id).outcome = outcome
	}
}

func (t *tally) count(outcome Outcome) int64 {
	switch outcome {
	case Queued:
		return t.submitted - t.wait.Count() - t.final[Rejected] - t.final[Discarded] - t.final[Drained]
	case Running:
		return t.wait.Count() - t.latency.Count()
	default:
		return t.final[outcome]
	}
}

func (t *tally) clone() tally {
	c := *t
	c.wait, c.latency, c.records = t.wait.Clone(), t.latency.Clone(), slices.Clone(t.records)
	return c
}

func (t *tally) bytes() int {
	return t.wait.Bytes() + t.latency.Bytes() + len(t.records)*int(unsafe.Sizeof(record{}))
}
