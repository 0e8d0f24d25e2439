package rules

// Shutdown stops the pool accepting tasks. Queued tasks still run.
func (p *Pool[T]) Shutdown() Effect {
	p.state = max(p.state, Shutdown)
	effect := p.tryTerminate()
	effect.InterruptIdle = true
	return effect
}

// ShutdownNow stops the pool and passes each queued task to drained, in queue
// order. The driver must also interrupt the running tasks.
func (p *Pool[T]) ShutdownNow(drained func(T)) Effect {
	p.state = max(p.state, Stop)
	for p.queue.size > 0 {
		drained(p.queue.pop())
	}
	return p.tryTerminate()
}

// tryTerminate moves a finished pool on to Tidying once its last worker is gone.
func (p *Pool[T]) tryTerminate() Effect {
	if !p.finished() || p.state >= Tidying {
		return Effect{}
	}
	if p.workers > 0 {
		return Effect{InterruptIdle: true}
	}
	p.state = Tidying
	return Effect{Tidy: true}
}

// Terminate records that the terminated hook has returned.
func (p *Pool[T]) Terminate() { p.state = Terminated }
