package pool

import "sync"

// mutex backs off before it queues for the lock. The pool holds it for a few
// nanoseconds, far less than moving its state to another core takes, so two
// cores that take turns task by task are slower than one. Staying away lets
// the holder get through a batch.
type mutex struct{ sync.Mutex }

const (
	firstPause = 2000 // loop iterations: about half a microsecond
	pauses     = 6
)

func (m *mutex) Lock() {
	if !m.TryLock() {
		m.lockContended()
	}
}

func (m *mutex) lockContended() {
	for attempt := range pauses {
		for range firstPause << attempt { //nolint:revive // the empty loop is the pause
		}
		if m.TryLock() {
			return
		}
	}
	m.Mutex.Lock()
}
