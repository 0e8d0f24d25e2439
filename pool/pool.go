// Package pool is a goroutine pool with the rules of Java's ThreadPoolExecutor.
//
// A new task goes to the first of these that can take it:
//
//  1. a new worker, while the pool has fewer than Core;
//  2. the queue, while it has room;
//  3. a new worker, while the pool has fewer than Max;
//  4. the rejection policy.
//
// A worker waits on the queue between tasks. While the pool is above Core, one
// that has waited for KeepAlive leaves.
//
// Tasks, hooks and policies run with no lock held, and may call the pool. Only
// ExecuteWait, SubmitWait, Future.Get and AwaitTermination wait for workers, so
// code that occupies a worker should give those a context with a deadline.
package pool

import (
	"container/list"
	"context"
	"time"

	"github.com/poolscope/poolscope/pool/internal/rules"
)

// Pool runs tasks on a bounded set of goroutines. Create one with New, and end
// it with Shutdown or ShutdownNow. It is safe for concurrent use.
type Pool struct {
	hooks      Hooks
	ctx        context.Context // the tasks' context
	cancel     context.CancelFunc
	terminated chan struct{}

	// Whoever holds mu asks the rules on behalf of any worker or blocked
	// submitter, and leaves the answer for it. So what the pool decides never
	// depends on how soon a goroutine is scheduled.
	mu      mutex
	rules   rules.Pool[job]
	scout   *worker   // woken for a queued task, and not yet running
	toWake  *worker   // a list, woken once mu is released
	blocked list.List // of *submitter, oldest first
	backlog bool      // the queue is long enough for its memory to matter

	custom     PolicyFunc
	workers    []*worker // by slot
	freeSlots  []rules.Worker
	goroutines int // includes workers that have left but are still in Hooks.Worker
	trim       *time.Timer

	started, rejected, discarded int64
}

// New returns a running pool with no workers, or a *ConfigError.
func New(config Config) (*Pool, error) {
	settings, custom, err := config.resolve()
	if err != nil {
		return nil, err
	}
	p := &Pool{
		hooks:      config.Hooks,
		terminated: make(chan struct{}),
		rules:      rules.New[job](settings),
		custom:     custom,
	}
	p.ctx, p.cancel = context.WithCancel(context.Background())
	return p, nil
}

// lock takes mu and catches up on the wake-ups that unlock put off.
func (p *Pool) lock() {
	p.mu.Lock()
	p.wakeTakers()
}

// unlock releases mu, leaving no blocked submitter beside free room, and no
// queued task beside an idle worker unless the scout is on its way.
//
// Waking a goroutine costs far more than a short task, so only the scout is
// woken. It wakes the next when it gets to run, if tasks are still waiting.
func (p *Pool) unlock() {
	if p.blocked.Len() > 0 {
		p.admitBlocked()
	}
	for p.scout == nil {
		slot, ok := p.rules.NextTaker()
		if !ok {
			break
		}
		w := p.workers[slot]
		if w.asleep { // any other may be held up in Hooks.Worker
			p.scout = w
		}
		p.getTask(w, false)
	}
	w := p.toWake
	p.toWake = nil
	p.mu.Unlock()
	for w != nil {
		next := w.nextToWake
		w.wake <- struct{}{}
		w = next
	}
}

// wakeTakers gives queued tasks to idle workers until either runs out.
func (p *Pool) wakeTakers() {
	for slot, ok := p.rules.NextTaker(); ok; slot, ok = p.rules.NextTaker() {
		p.getTask(p.workers[slot], false)
	}
}

// apply carries out what a call to the rules asks of other workers.
func (p *Pool) apply(effect rules.Effect) {
	for range effect.Start {
		p.getTask(p.startWorker(), false)
	}
	if effect.InterruptIdle {
		// Collect them first: some will go straight back to waiting.
		var idle []*worker
		for slot, ok := p.rules.NextIdle(); ok; slot, ok = p.rules.NextIdle() {
			idle = append(idle, p.workers[slot])
		}
		for _, w := range idle {
			p.getTask(w, false)
		}
	}
	if effect.Tidy {
		p.tidy()
	}
}
