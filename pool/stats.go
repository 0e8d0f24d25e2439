package pool

import "github.com/poolscope/poolscope/pool/internal/rules"

// Stats is a pool at one instant.
type Stats struct {
	// Core and Max are the sizes in force.
	Core, Max int
	// Workers is always Active, those that hold a task, plus Idle.
	Workers, Active, Idle int
	// Largest is the most workers that the pool has had at once.
	Largest int
	// Queued counts the tasks in the queue, and Blocked the callers that wait
	// for room in ExecuteWait or SubmitWait.
	Queued, Blocked int
	// WorkersStarted counts every worker that the pool has started.
	WorkersStarted int64
	// Completed counts the tasks that workers have ended, in any way. Those
	// that a caller ran are not among them.
	Completed int64
	// Rejected counts the tasks that went to the policy or came after shutdown.
	Rejected int64
	// Discarded counts the tasks that a policy dropped.
	Discarded int64
	// Shutdown is true from the first Shutdown or ShutdownNow, and Terminated
	// once AwaitTermination has nothing to wait for.
	Shutdown, Terminated bool
}

// Stats returns figures that were all true at the same instant.
func (p *Pool) Stats() Stats {
	p.lock()
	defer p.unlock()
	r := &p.rules
	return Stats{
		Core: r.Config().Core, Max: r.Config().Max,
		Workers: r.Workers(), Active: r.Active(), Idle: r.Idle(), Largest: r.Largest(),
		Queued: r.Queued(), Blocked: p.blocked.Len(),
		WorkersStarted: p.started, Completed: r.Completed(), Rejected: p.rejected, Discarded: p.discarded,
		Shutdown: r.State() != rules.Running, Terminated: r.State() == rules.Terminated,
	}
}
