package sim

import (
	"time"

	"github.com/poolscope/poolscope/pool/internal/rules"
	"github.com/poolscope/poolscope/pool/sim/internal/histogram"
)

// Stats sums up a run so far. The eight outcomes add up to Submitted.
type Stats struct {
	Submitted   int64 `json:"submitted"`
	Queued      int64 `json:"queued"`
	Running     int64 `json:"running"`
	Completed   int64 `json:"completed"`
	Failed      int64 `json:"failed"`
	Interrupted int64 `json:"interrupted"`
	Rejected    int64 `json:"rejected"`
	Discarded   int64 `json:"discarded"`
	Drained     int64 `json:"drained"`
	// Wait runs from arrival to start, and Latency from arrival to end.
	Wait    Spread `json:"wait"`
	Latency Spread `json:"latency"`
	// SpinTime is the CPU time that idle workers have burnt on a plain queue.
	SpinTime Millis `json:"spinTime"`
	// Decisions counts the events by "kind.reason".
	Decisions map[string]int64 `json:"decisions"`
}

// Spread describes many times, to within 1%.
type Spread struct {
	Mean Millis `json:"mean"`
	P50  Millis `json:"p50"`
	P90  Millis `json:"p90"`
	P99  Millis `json:"p99"`
	Max  Millis `json:"max"`
}

func spreadOf(h *histogram.Histogram) Spread {
	return Spread{
		MillisOf(h.Mean()), MillisOf(h.Percentile(50)), MillisOf(h.Percentile(90)), MillisOf(h.Percentile(99)), MillisOf(h.Max()),
	}
}

// Stats sums up the run to the present.
func (r *Run) Stats() Stats {
	t := &r.machine.tally
	s := Stats{
		Submitted: t.submitted, Queued: t.count(Queued), Running: t.count(Running),
		Completed: t.count(Completed), Failed: t.count(Failed), Interrupted: t.count(Interrupted),
		Rejected: t.count(Rejected), Discarded: t.count(Discarded), Drained: t.count(Drained),
		Wait: spreadOf(&t.wait), Latency: spreadOf(&t.latency),
		SpinTime: r.machine.spinTime(r.now), Decisions: map[string]int64{},
	}
	for c, name := range codeNames {
		if t.decisions[c] > 0 {
			s.Decisions[name] = t.decisions[c]
		}
	}
	return s
}

func (m *machine) spinTime(now time.Duration) Millis {
	if m.pool.Config().Queue != rules.PlainSpin {
		return 0
	}
	total := Millis(m.tally.idleTime) / Millis(time.Millisecond)
	for i := range m.runners.items {
		if r := &m.runners.items[i]; m.isSpinning(r) {
			total += MillisOf(now - r.since)
		}
	}
	return total
}

// TaskRecord is what became of one task.
type TaskRecord struct {
	ID        int64   `json:"id"`
	Outcome   Outcome `json:"outcome"`
	StartedAt *Millis `json:"startedAt"`
	EndedAt   *Millis `json:"endedAt"`
	ByCaller  bool    `json:"byCaller"`
}

// Tasks returns the latest 10,000 tasks, by id.
func (r *Run) Tasks() []TaskRecord {
	t := &r.machine.tally
	out := make([]TaskRecord, min(t.submitted, recentTasks))
	for i := range out {
		id := t.submitted - int64(len(out)-1-i)
		record := t.record(id)
		out[i] = TaskRecord{ID: id, Outcome: record.outcome}
		if record.outcome >= Running && record.outcome <= Interrupted {
			out[i].StartedAt, out[i].ByCaller = new(MillisOf(record.startedAt)), record.byCaller
		}
		if record.outcome >= Completed && record.outcome <= Interrupted {
			out[i].EndedAt = new(MillisOf(record.endedAt))
		}
	}
	return out
}
