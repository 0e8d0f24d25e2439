package main

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// A workload is a kind of task, and how many of it make one run.
type workload struct {
	name  string
	spins int
	tasks int
}

// A shape is how many goroutines stand on each side of the pool.
type shape struct {
	Submitters int `json:"submitters"`
	Workers    int `json:"workers"`
}

// measure returns each contender's median time per task, in nanoseconds. They
// take turns, and a different one opens each round, so that noise falls on all alike.
func measure(load workload, s shape, rounds int) map[string]float64 {
	samples := map[string][]float64{}
	for round := range rounds {
		for i := range contenders {
			c := contenders[(round+i)%len(contenders)]
			samples[c.name] = append(samples[c.name], timeRun(c, load, s))
		}
	}
	medians := map[string]float64{}
	for name, times := range samples {
		slices.Sort(times)
		medians[name] = times[len(times)/2]
	}
	return medians
}

// timeRun times a fresh pool from the first submission until the last task ends.
func timeRun(c contender, load workload, s shape) float64 {
	each := load.tasks / s.Submitters
	var left atomic.Int64
	left.Store(int64(each * s.Submitters))
	end := make(chan time.Time, 1)
	submit, stop := c.open(s.Workers, func() {
		spin(load.spins)
		if left.Add(-1) == 0 {
			end <- time.Now()
		}
	})
	defer stop()
	runtime.GC()

	var submitters sync.WaitGroup
	defer submitters.Wait()
	start := time.Now()
	for range s.Submitters {
		submitters.Go(func() {
			for range each {
				submit()
			}
		})
	}
	return float64((<-end).Sub(start)) / float64(each*s.Submitters)
}

// spin is fixed work for the processor. Watching a clock would instead let a
// task that was descheduled do less.
//
//go:noinline
func spin(n int) {
	x := uint64(n)
	for range n {
		x = x*6364136223846793005 + 1
	}
	runtime.KeepAlive(x)
}

// spinsFor returns the argument with which an undisturbed spin takes d.
func spinsFor(d time.Duration) int {
	const trial = 100_000
	best := time.Hour
	for range 200 {
		start := time.Now()
		spin(trial)
		best = min(best, time.Since(start))
	}
	return int(trial * d / best)
}
