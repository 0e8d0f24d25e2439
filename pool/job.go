package pool

import (
	"context"
	"log"
)

// job is a task as the pool holds it: a plainJob or a *Future.
type job interface {
	run(ctx context.Context) error
	// complete ends the job, run or not, and reports whether a Future took err.
	complete(err error) bool
	// task returns the work alone, with no tie to a Future.
	task() Task
}

type plainJob Task

func (j plainJob) run(ctx context.Context) error {
	j(ctx)
	return nil
}

func (j plainJob) complete(error) bool { return false }

func (j plainJob) task() Task { return j }

// run runs a job and then after, if that is not nil. It reports whether the job
// crashed: it panicked, and had no Future to take the panic.
func (p *Pool) run(ctx context.Context, j job, after func(context.Context, error)) (crashed bool) {
	var err error
	returned := false
	defer func() {
		var failure *PanicError
		if !returned {
			failure = newPanicError(recover())
			err = failure
		}
		if crashed = !j.complete(err) && !returned; crashed {
			defer p.report(ctx, failure)
		}
		if after != nil {
			defer p.recoverHook(ctx)
			after(ctx, err)
		}
	}()
	err = j.run(ctx)
	returned = true
	return false
}

// runOnWorker is run between the Before and After hooks.
func (p *Pool) runOnWorker(ctx context.Context, j job) (crashed bool) {
	if p.hooks.Before == nil {
		return p.run(ctx, j, p.hooks.After)
	}
	// Deferred, so that the job runs however the hook ends.
	defer func() { crashed = p.run(ctx, j, p.hooks.After) }()
	defer p.recoverHook(ctx)
	p.hooks.Before(ctx)
	return false
}

// recoverHook, deferred, reports a hook's panic.
func (p *Pool) recoverHook(ctx context.Context) {
	if recovered := recover(); recovered != nil {
		p.report(ctx, newPanicError(recovered))
	}
}

func (p *Pool) report(ctx context.Context, failure *PanicError) {
	if p.hooks.Panic == nil {
		log.Print(failure)
		return
	}
	defer func() {
		if recovered := recover(); recovered != nil {
			log.Printf("%v\nwhile Hooks.Panic was handling %v", newPanicError(recovered), failure)
		}
	}()
	p.hooks.Panic(ctx, failure)
}
