package pool

import (
	"cmp"
	"runtime"
	"slices"
	"sync"
	"testing/synctest"
	"time"
)

// scheduler lets the goroutines of a recorded case move one at a time, in the
// order in which the JDK's threads did (see docs/conformance.md). It steers
// only callers and the bodies of tasks: workers and their timers run free.
type scheduler struct {
	epoch time.Time
	now   time.Duration
	steps time.Duration
	over  chan struct{}

	mu       sync.Mutex
	starting []*gate // tasks that a worker has just begun
	blocked  []*gate // in the order in which they blocked
	newCalls []*gate
	calls    []*gate
}

type gate struct {
	open  chan struct{}
	rank  [2]int
	due   time.Duration
	woken func() bool
}

const never = time.Duration(1<<63 - 1)

func (s *scheduler) wait(line *[]*gate, g gate) {
	g.open = make(chan struct{})
	s.mu.Lock()
	*line = append(*line, &g)
	s.mu.Unlock()
	select {
	case <-g.open:
	case <-s.over:
		runtime.Goexit()
	}
}

func (s *scheduler) awaitStart(priority, id int) {
	s.wait(&s.starting, gate{rank: [2]int{priority, id}})
}

func (s *scheduler) awaitTurn() { s.wait(&s.newCalls, gate{}) }

func (s *scheduler) block(due time.Duration, woken func() bool) {
	s.wait(&s.blocked, gate{due: due, woken: woken})
}

// step runs f a nanosecond later within its instant than the step before, so
// that keep-alives that end together fire in the order in which they were set.
func (s *scheduler) step(f func()) {
	s.steps++
	time.Sleep(time.Until(s.epoch.Add(s.now + s.steps)))
	f()
	synctest.Wait()
}

func (s *scheduler) release(line *[]*gate, i int) {
	g := (*line)[i]
	*line = slices.Delete(*line, i, i+1)
	s.step(func() { close(g.open) })
}

// do runs f, and then everything that it set going, until all is blocked.
func (s *scheduler) do(f func()) {
	s.step(f)
	s.calls, s.newCalls = append(s.newCalls, s.calls...), nil
	for {
		if i := slices.IndexFunc(s.blocked, func(g *gate) bool { return g.woken() }); i >= 0 {
			s.release(&s.blocked, i)
			continue
		}
		if len(s.starting) > 0 {
			first := slices.MinFunc(s.starting, func(a, b *gate) int { return slices.Compare(a.rank[:], b.rank[:]) })
			s.release(&s.starting, slices.Index(s.starting, first))
			continue
		}
		s.calls, s.newCalls = append(s.newCalls, s.calls...), nil
		if len(s.calls) == 0 {
			return
		}
		s.release(&s.calls, 0)
		s.calls, s.newCalls = append(s.newCalls, s.calls...), nil
	}
}

// advanceTo ends every sleep that is due by then.
func (s *scheduler) advanceTo(to time.Duration) {
	for len(s.blocked) > 0 {
		first := slices.MinFunc(s.blocked, func(a, b *gate) int { return cmp.Compare(a.due, b.due) })
		if first.due > to {
			break
		}
		s.now = first.due
		s.blocked = slices.DeleteFunc(s.blocked, func(g *gate) bool { return g == first })
		s.do(func() { close(first.open) })
	}
	s.now = to
	s.do(func() {})
}
