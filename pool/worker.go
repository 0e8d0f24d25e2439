package pool

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/poolscope/poolscope/pool/internal/rules"
)

// worker is a goroutine's place in the pool. Pool.mu guards all but wake and timer.
type worker struct {
	slot       rules.Worker
	verdict    rules.Verdict // the rules' latest answer
	job        job           // set with the verdict Run
	asleep     bool          // whoever clears this owes wake one signal
	nextToWake *worker
	wake       chan struct{}
	timer      *time.Timer
}

// startWorker starts the goroutine of a worker that the rules have counted. The
// caller must give it a verdict before unlocking.
func (p *Pool) startWorker() *worker {
	w := &worker{slot: rules.Worker(len(p.workers)), wake: make(chan struct{}, 1)}
	if last := len(p.freeSlots) - 1; last >= 0 {
		w.slot, p.freeSlots = p.freeSlots[last], p.freeSlots[:last]
		p.workers[w.slot] = w
	} else {
		p.workers = append(p.workers, w)
	}
	p.started++
	p.goroutines++
	go p.live(w, p.started)
	return w
}

// getTask asks the rules what a worker does next, and tells it.
func (p *Pool) getTask(w *worker, timedOut bool) {
	p.watchBacklog()
	j, verdict := p.rules.GetTask(w.slot, timedOut)
	p.tell(w, j, verdict)
	if verdict != rules.Run && !w.waits() {
		p.processWorkerExit(w, false)
	}
}

func (p *Pool) tell(w *worker, j job, verdict rules.Verdict) {
	w.job, w.verdict = j, verdict
	if w.asleep {
		w.asleep = false
		w.nextToWake, p.toWake = p.toWake, w
	}
}

func (p *Pool) processWorkerExit(w *worker, crashed bool) {
	p.workers[w.slot] = nil
	p.freeSlots = append(p.freeSlots, w.slot)
	p.apply(p.rules.ProcessWorkerExit(crashed))
}

// live is the whole of a worker's goroutine.
func (p *Pool) live(w *worker, id int64) {
	defer func() {
		p.mu.Lock()
		p.goroutines--
		p.tidy()
		p.unlock()
	}()
	if p.hooks.Worker == nil {
		p.runWorker(p.ctx, w)
		return
	}
	var begun atomic.Bool
	done := make(chan struct{})
	work := func(ctx context.Context) {
		if ctx.Done() != p.ctx.Done() { // ShutdownNow must still reach the tasks
			var cancel context.CancelFunc
			ctx, cancel = context.WithCancel(ctx)
			defer cancel()
			defer context.AfterFunc(p.ctx, cancel)()
		}
		if begun.Swap(true) {
			<-done
			return
		}
		defer close(done)
		p.runWorker(ctx, w)
	}
	defer work(p.ctx)
	defer p.recoverHook(p.ctx)
	p.hooks.Worker(p.ctx, id, work)
}

// runWorker runs tasks until the rules dismiss the worker, or a panic or
// runtime.Goexit ends it.
func (p *Pool) runWorker(ctx context.Context, w *worker) {
	dismissed := false
	defer func() {
		if !dismissed {
			p.lock()
			p.rules.AfterTask()
			p.processWorkerExit(w, true)
			p.unlock()
		}
	}()
	p.mu.Lock()
	for {
		for w.waits() {
			p.wait(w)
		}
		j := w.job
		w.job = nil
		p.unlock()
		if dismissed = j == nil; dismissed || p.runOnWorker(ctx, j) {
			return
		}
		p.mu.Lock()
		p.rules.AfterTask()
		p.getTask(w, false)
	}
}

func (w *worker) waits() bool { return w.verdict == rules.Take || w.verdict == rules.Poll }

// wait releases mu until the worker has a new verdict.
func (p *Pool) wait(w *worker) {
	timed, keepAlive := w.verdict == rules.Poll, p.rules.Config().KeepAlive
	w.asleep = true
	p.unlock()
	if !timed {
		<-w.wake
	} else if !w.poll(keepAlive) {
		p.lock()
		if w.asleep && p.rules.StopWaiting(w.slot) {
			p.getTask(w, true)
		}
		p.unlock()
		<-w.wake // it has a verdict now, from this goroutine or another
	}
	p.mu.Lock()
	if p.scout == w {
		p.scout = nil
	}
}

// poll reports whether the worker was woken before its keep-alive ran out.
func (w *worker) poll(keepAlive time.Duration) bool {
	if keepAlive == 0 {
		// Besides saving work: under synctest, Go 1.26's race detector can
		// crash when two goroutines select on timers that are already due.
		return false
	}
	if w.timer == nil {
		w.timer = time.NewTimer(keepAlive)
	} else {
		w.timer.Reset(keepAlive)
	}
	select {
	case <-w.wake:
		return true
	case <-w.timer.C:
		return false
	}
}
