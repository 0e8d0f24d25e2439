package pool

import (
	"context"

	"github.com/poolscope/poolscope/pool/internal/rules"
)

// Task is work for a pool. ShutdownNow cancels its context.
type Task = func(ctx context.Context)

// Execute hands a task to the pool, and does not wait for room. If there is
// none, the policy decides: Abort returns ErrRejected. After shutdown the error
// is always ErrShutdown.
//
// What the caller did before Execute happens before the task runs.
func (p *Pool) Execute(task Task) error { return p.ExecutePriority(0, task) }

// ExecutePriority is Execute with a priority other than 0. The lowest goes
// first. Only a Priority queue reads it.
func (p *Pool) ExecutePriority(priority int, task Task) error {
	if task == nil {
		return ErrNilTask
	}
	return p.execute(plainJob(task), priority)
}

// ExecuteWait is like Execute, but waits for room in place of applying the
// policy. Waiting callers are served in order. It returns ctx.Err() or
// ErrShutdown if either comes first, and then the task never runs. The context
// bounds only this wait: the task does not receive it.
func (p *Pool) ExecuteWait(ctx context.Context, task Task) error {
	if task == nil {
		return ErrNilTask
	}
	return p.executeWait(ctx, plainJob(task), 0)
}

func (p *Pool) execute(j job, priority int) error {
	p.mu.Lock()
	if p.offer(j, priority) {
		p.unlock()
		return nil
	}
	return p.reject(j, priority)
}

// offer sends a job where the rules say, and reports false if they reject it.
func (p *Pool) offer(j job, priority int) bool {
	if p.rules.Queued() >= p.rules.Config().Capacity {
		p.wakeTakers() // a wake-up that was put off must not make the queue look full
	}
	switch decision := p.rules.Execute(j, priority); decision.Route {
	case rules.Queued:
	case rules.QueuedNoWorker:
		p.apply(rules.Effect{Start: 1})
	case rules.BelowCore, rules.BelowMax:
		p.tell(p.startWorker(), j, rules.Run)
	case rules.HandedOff:
		p.tell(p.workers[decision.Taker], j, rules.Run)
	case rules.Rejected:
		return false
	}
	return true
}

// submitter is a caller that waits for room.
type submitter struct {
	job      job
	priority int
	result   chan error
}

func (p *Pool) executeWait(ctx context.Context, j job, priority int) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	p.mu.Lock()
	if p.offer(j, priority) {
		p.unlock()
		return nil
	}
	s := &submitter{j, priority, make(chan error, 1)}
	place := p.blocked.PushBack(s)
	p.unlock()

	select {
	case err := <-s.result:
		return err
	case <-ctx.Done():
	}
	p.mu.Lock()
	p.blocked.Remove(place)
	p.unlock()
	select {
	case err := <-s.result: // the pool answered first
		return err
	default:
		return ctx.Err()
	}
}

// admitBlocked answers blocked submitters until one has to go on waiting.
func (p *Pool) admitBlocked() {
	for first := p.blocked.Front(); first != nil; first = p.blocked.Front() {
		switch s := first.Value.(*submitter); {
		case p.offer(s.job, s.priority):
			s.result <- nil
		case p.rules.State() != rules.Running:
			p.rejected++
			s.result <- ErrShutdown
		default:
			return
		}
		p.blocked.Remove(first)
	}
}
