package sim

import (
	"time"

	"github.com/poolscope/poolscope/pool/internal/rules"
)

// lingers is how long a symptom stays after a momentary cause.
const lingers = 10 * time.Second

// signs is the little history that symptoms need.
type signs struct {
	// crowdedAt is when the pool last changed size, or needed over half its workers.
	crowdedAt               time.Duration
	rejectedBesideIdleUntil time.Duration
	lostFuture              bool
}

func (s *signs) noteLoad(now time.Duration, active, workers int) {
	if 2*active > workers {
		s.crowdedAt = now
	}
}

// noteSetting forgets what the setting may have mended.
func (s *signs) noteSetting(now time.Duration, setting rules.Setting) {
	s.crowdedAt, s.rejectedBesideIdleUntil = now, 0
	s.lostFuture = s.lostFuture && setting != rules.SetPolicy
}

// symptoms names the known failure patterns that the pool shows at a time.
func (m *machine) symptoms(now time.Duration) []string {
	config, workers, queued := m.pool.Config(), m.pool.Workers(), m.pool.Queued()
	running := m.pool.State() == rules.Running
	starved := queued > 0 && m.allWorkersAwaitChildren()
	// Room that the pool could use, and will not while its queue takes tasks.
	stuck := running && !starved && !config.Eager && workers < config.Max && queued < config.Capacity
	serial := config.Core == 0 && workers == 1

	found := []string{}
	for _, symptom := range []struct {
		name    string
		present bool
	}{
		{"starvation", starved},
		{"lostFuture", m.signs.lostFuture},
		{"coreZero", stuck && serial && queued >= 3},
		{"unboundedQueue", stuck && !serial && config.Capacity == rules.Unbounded && m.queueIsFarBehind(now)},
		{"callerStalled", m.callerIsStalled()},
		{"neverShrinks", running && workers > config.Core && workers >= 4 && 2*m.pool.Active() <= workers &&
			(now-m.signs.crowdedAt)/2 > config.KeepAlive},
		{"rejectedWhileIdle", now < m.signs.rejectedBesideIdleUntil},
	} {
		if symptom.present {
			found = append(found, symptom.name)
		}
	}
	return found
}

// allWorkersAwaitChildren reports whether no worker can ever return to the queue.
func (m *machine) allWorkersAwaitChildren() bool {
	waiting := 0
	for i := range m.callers.items {
		c := &m.callers.items[i]
		if c.role == family && c.next == childrenAwaited && c.parent != none && c.worker != 0 {
			waiting++
		}
	}
	return waiting > 0 && waiting == m.pool.Workers()
}

// queueIsFarBehind tells a backlog from the short queues of a busy, healthy pool.
func (m *machine) queueIsFarBehind(now time.Duration) bool {
	if m.pool.Queued() < max(10, 2*m.pool.Workers()) {
		return false
	}
	typical := m.tally.latency.Mean() - m.tally.wait.Mean()
	head := m.pool.Head(1)[0]
	return (now-head.arrived)/3 > max(typical, m.specOf(head).Duration.Low)
}

// callerIsStalled reports whether work waits behind a caller that is running a task.
func (m *machine) callerIsStalled() bool {
	for i := range m.callers.items {
		if c := &m.callers.items[i]; c.role == batch && c.helper != none && c.remaining > 0 {
			return true
		}
	}
	return m.workload.backlog.Len() > 0
}
