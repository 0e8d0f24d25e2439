package pool

import (
	"context"

	"github.com/poolscope/poolscope/pool/internal/rules"
)

// Policy says what becomes of a task that a running pool has no room for. It is
// Abort, CallerRuns, Discard, DiscardOldest or a PolicyFunc.
type Policy interface{ isPolicy() }

type builtinPolicy rules.Policy

const (
	// Abort returns ErrRejected to the caller.
	Abort = builtinPolicy(rules.Abort)
	// CallerRuns runs the task on the caller's goroutine, which slows the
	// caller down. The Before and After hooks are not called.
	CallerRuns = builtinPolicy(rules.CallerRuns)
	// Discard drops the task. Its Future fails with ErrDiscarded.
	Discard = builtinPolicy(rules.Discard)
	// DiscardOldest drops the head of the queue, whose Future fails with
	// ErrDiscarded, and tries again. With nothing to drop it acts as Abort.
	DiscardOldest = builtinPolicy(rules.DiscardOldest)
)

func (builtinPolicy) isPolicy() {}

// PolicyFunc is a custom policy. It runs on the caller's goroutine, and the
// caller gets its error. If it returns nil without having placed the task
// through the Rejection, the task counts as discarded.
type PolicyFunc func(r *Rejection) error

func (PolicyFunc) isPolicy() {}

// resolvePolicy gives the rules Abort for a custom policy, which takes over from there.
func resolvePolicy(policy Policy) (rules.Policy, PolicyFunc, error) {
	if builtin, ok := policy.(builtinPolicy); ok {
		return rules.Policy(builtin), nil, nil
	}
	custom, _ := policy.(PolicyFunc)
	if policy != nil && custom == nil {
		return rules.Abort, nil, &ConfigError{"Policy", "must be one of the four policies or a PolicyFunc that is not nil"}
	}
	return rules.Abort, custom, nil
}

// reject applies the policy to a job that offer has just refused, and unlocks.
func (p *Pool) reject(j job, priority int) error {
	p.rejected++
	rejection, oldest := p.rules.Reject()
	for ; rejection == rules.DropOldest; rejection, oldest = p.rules.Reject() {
		p.discard(oldest)
		if p.offer(j, priority) {
			p.unlock()
			return nil
		}
	}
	if rejection == rules.Drop {
		p.discard(j)
	}
	running, custom := p.rules.State() == rules.Running, p.custom
	p.unlock()

	switch {
	case !running:
		return ErrShutdown
	case custom != nil:
		return p.rejectWith(custom, j, priority)
	case rejection == rules.RunInCaller:
		p.run(p.ctx, j, nil)
		return nil
	case rejection == rules.Drop:
		return nil
	}
	return errSaturated
}

func (p *Pool) rejectWith(policy PolicyFunc, j job, priority int) error {
	r := &Rejection{pool: p, work: j.task(), job: j, priority: priority}
	defer func() { r.job = nil }()
	err := policy(r)
	if err == nil && r.job != nil {
		p.mu.Lock()
		p.discard(j)
		p.unlock()
	}
	return err
}

func (p *Pool) discard(j job) {
	p.discarded++
	j.complete(ErrDiscarded)
}

// Rejection is a rejected task in the hands of a PolicyFunc. Run, Execute and
// ExecuteWait place the task, with its Future. It can be placed once, on the
// policy's goroutine, before the policy returns.
type Rejection struct {
	pool     *Pool
	work     Task
	job      job // nil once placed
	priority int
}

// Pool returns the pool that rejected the task.
func (r *Rejection) Pool() *Pool { return r.pool }

// Task returns the bare work, to keep for later. Running it completes no Future.
func (r *Rejection) Task() Task { return r.work }

// Run runs the task now, as CallerRuns does.
func (r *Rejection) Run() error {
	return r.place(func(j job) error {
		r.pool.run(r.pool.ctx, j, nil)
		return nil
	})
}

// Execute offers the task to a pool, this one or another, and returns
// ErrRejected if that has no room. It applies no policy, so it cannot recurse.
func (r *Rejection) Execute(p *Pool) error {
	return r.place(func(j job) error {
		p.mu.Lock()
		defer p.unlock()
		switch {
		case p.offer(j, r.priority):
			return nil
		case p.rules.State() != rules.Running:
			return ErrShutdown
		}
		return errSaturated
	})
}

// ExecuteWait waits for room in a pool, this one or another, as Pool.ExecuteWait does.
func (r *Rejection) ExecuteWait(ctx context.Context, p *Pool) error {
	return r.place(func(j job) error { return p.executeWait(ctx, j, r.priority) })
}

func (r *Rejection) place(send func(job) error) error {
	if r.job == nil {
		return errPlaced
	}
	err := send(r.job)
	if err == nil {
		r.job = nil
	}
	return err
}
