package pool_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/poolscope/poolscope/pool"
)

// blockOn starts an ExecuteWait, which must block.
func blockOn(ctx context.Context, t *testing.T, p *pool.Pool, task pool.Task) <-chan error {
	t.Helper()
	result := make(chan error, 1)
	go func() { result <- p.ExecuteWait(ctx, task) }()
	synctest.Wait()
	equal(t, len(result), 0)
	return result
}

func TestBlockedSubmittersGoInOrder(t *testing.T) {
	for name, queue := range map[string]pool.Queue{"bounded": pool.Bounded(2), "synchronous": pool.Synchronous(), "fair": pool.FairSynchronous()} {
		for core := range 2 {
			inBubble(t, name, pool.Config{Core: core, Queue: queue}, func(t *testing.T, p *pool.Pool) {
				for p.Execute(sleeps(time.Second)) == nil {
					synctest.Wait()
				}
				order := make(chan int, 4)
				for i := range cap(order) {
					blockOn(background, t, p, func(context.Context) { order <- i })
				}
				equal(t, p.Stats().Blocked, 4)
				equal(t, []int{<-order, <-order, <-order, <-order}, []int{0, 1, 2, 3})
			})
		}
	}
}

func TestWhatEndsABlockedSubmit(t *testing.T) {
	for name, c := range map[string]struct {
		act  func(*pool.Pool, context.CancelFunc)
		want error
	}{
		"SetMax":      {func(p *pool.Pool, _ context.CancelFunc) { _ = p.SetMax(2) }, nil},
		"Resize":      {func(p *pool.Pool, _ context.CancelFunc) { _ = p.Resize(2, 2) }, nil},
		"SetCapacity": {func(p *pool.Pool, _ context.CancelFunc) { _ = p.SetCapacity(2) }, nil},
		"Shutdown":    {func(p *pool.Pool, _ context.CancelFunc) { p.Shutdown() }, pool.ErrShutdown},
		"ShutdownNow": {func(p *pool.Pool, _ context.CancelFunc) { p.ShutdownNow() }, pool.ErrShutdown},
		"cancel":      {func(_ *pool.Pool, cancel context.CancelFunc) { cancel() }, context.Canceled},
	} {
		inBubble(t, name, oneAndOne(pool.Discard), func(t *testing.T, p *pool.Pool) {
			occupy(t, p, 2)
			ctx, cancel := context.WithCancel(background)
			defer cancel()
			ran, start := false, time.Now()
			result := blockOn(ctx, t, p, func(context.Context) { ran = true })
			c.act(p, cancel)
			is(t, <-result, c.want)
			equal(t, time.Since(start), 0)
			elapse(time.Minute)
			equal(t, ran, c.want == nil)
		})
	}
}

func TestSubmitWaitWithRoom(t *testing.T) {
	for _, queue := range []pool.Queue{pool.Unbounded(), pool.Priority()} {
		inBubble(t, "", pool.Config{Queue: queue}, func(t *testing.T, p *pool.Pool) {
			occupy(t, p, 3)
			ctx, cancel := context.WithCancel(background)
			f, err := pool.SubmitWait(ctx, p, answer)
			is(t, err, nil)
			cancel()
			is(t, p.ExecuteWait(ctx, nothing), context.Canceled)
			equal(t, p.Stats().Queued, 3)
			yields(t, f, 42, nil)
		})
	}
}
