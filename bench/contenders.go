package main

import (
	"context"
	"sync"

	"github.com/alitto/pond/v2"
	"github.com/bytedance/gopkg/util/gopool"
	"github.com/panjf2000/ants/v2"

	"github.com/poolscope/poolscope/pool"
)

// A contender opens a pool with a worker limit. Each call of submit hands it
// the same work once, and stop releases it.
type contender struct {
	name    string
	library bool // one of the peers that the goal is set against
	open    func(workers int, work func()) (submit, stop func())
}

const channelBuffer = 1024

// The first is ours. Each peer has its default settings.
var contenders = []contender{
	{"poolscope", false, func(workers int, work func()) (submit, stop func()) {
		p, err := pool.New(pool.Config{Core: workers, Queue: pool.Unbounded()})
		must(err)
		task := func(context.Context) { work() }
		return func() { must(p.Execute(task)) }, func() {
			p.Shutdown()
			must(p.AwaitTermination(context.Background()))
		}
	}},
	{"pond", true, func(workers int, work func()) (submit, stop func()) {
		p := pond.NewPool(workers)
		return func() { must(p.Go(work)) }, p.StopAndWait
	}},
	{"ants", true, func(workers int, work func()) (submit, stop func()) {
		p, err := ants.NewPool(workers)
		must(err)
		return func() { must(p.Submit(work)) }, p.Release
	}},
	{"gopool", true, func(workers int, work func()) (submit, stop func()) {
		p := gopool.NewPool("bench", int32(workers), gopool.NewConfig())
		return func() { p.Go(work) }, func() {}
	}},
	{"channel", false, func(workers int, work func()) (submit, stop func()) {
		tasks := make(chan func(), channelBuffer)
		var running sync.WaitGroup
		for range workers {
			running.Go(func() {
				for task := range tasks {
					task()
				}
			})
		}
		return func() { tasks <- work }, func() {
			close(tasks)
			running.Wait()
		}
	}},
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}
