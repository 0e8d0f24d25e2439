package pool

import "context"

// Future is the result of a submitted function. It always completes: with what
// the function returned, or with a *PanicError, ErrDiscarded or ErrDrained.
type Future[T any] struct {
	fn    func(context.Context) (T, error)
	value T
	err   error
	done  chan struct{}
}

// Submit is Execute for a function with a result. The Future is nil if the
// error is not.
func Submit[T any](p *Pool, fn func(ctx context.Context) (T, error)) (*Future[T], error) {
	return SubmitPriority(p, 0, fn)
}

// SubmitPriority is ExecutePriority for a function with a result.
func SubmitPriority[T any](p *Pool, priority int, fn func(ctx context.Context) (T, error)) (*Future[T], error) {
	return submit(fn, func(j job) error { return p.execute(j, priority) })
}

// SubmitWait is ExecuteWait for a function with a result.
func SubmitWait[T any](ctx context.Context, p *Pool, fn func(ctx context.Context) (T, error)) (*Future[T], error) {
	return submit(fn, func(j job) error { return p.executeWait(ctx, j, 0) })
}

func submit[T any](fn func(context.Context) (T, error), execute func(job) error) (*Future[T], error) {
	if fn == nil {
		return nil, ErrNilTask
	}
	f := &Future[T]{fn: fn, done: make(chan struct{})}
	if err := execute(f); err != nil {
		return nil, err
	}
	return f, nil
}

// Get waits for the result. If ctx ends first it returns ctx.Err(), and the
// task carries on. It may be called many times, from many goroutines.
func (f *Future[T]) Get(ctx context.Context) (T, error) {
	if err := await(ctx, f.done); err != nil {
		var zero T
		return zero, err
	}
	return f.value, f.err
}

// Done returns a channel that is closed once the result is ready.
func (f *Future[T]) Done() <-chan struct{} { return f.done }

func (f *Future[T]) run(ctx context.Context) (err error) {
	f.value, err = f.fn(ctx)
	return err
}

func (f *Future[T]) complete(err error) bool {
	f.fn, f.err = nil, err // a kept result should not keep what the function captured
	close(f.done)
	return true
}

func (f *Future[T]) task() Task {
	fn := f.fn
	return func(ctx context.Context) { _, _ = fn(ctx) }
}

// await waits for done to close, and prefers that to an ended context.
func await(ctx context.Context, done <-chan struct{}) error {
	select {
	case <-done:
	case <-ctx.Done():
	}
	select {
	case <-done:
		return nil
	default:
		return ctx.Err()
	}
}
