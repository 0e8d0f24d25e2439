package sim

import (
	"math"
	"time"

	"github.com/poolscope/poolscope/pool/sim/scenario"
)

// wholeCore is the load of a task that never leaves the CPU.
const wholeCore = 50_000

// cpu shares the cores among the running tasks that use them. While they ask
// for more than there is, all slow down by the same factor. So one clock, of
// work done, serves them all, and a task's timer is set once on that clock.
type cpu struct {
	capacity, demand int64
	// work is the work clock as of the time at.
	work, at time.Duration
	timers   timerHeap
	// due is the real time of the first timer, or never.
	due time.Duration
}

// start adds a task and returns its timer, on the work clock.
func (c *cpu) start(now time.Duration, t task, step int64, runner int32) timer {
	c.catchUp(now)
	end := newTimer(c.work+t.duration, step, runner)
	c.timers.push(end)
	c.addDemand(int64(t.origin.load))
	return end
}

func (c *cpu) finishFirst(now time.Duration, load uint16) {
	c.work, c.at = max(c.work, c.timers.pop().at), now
	c.addDemand(-int64(load))
}

// cancel removes the tasks whose timers match.
func (c *cpu) cancel(now time.Duration, match func(timer) bool, loadOf func(runner int32) uint16) {
	c.catchUp(now)
	c.timers.cancel(match)
	var demand int64
	for _, t := range c.timers {
		demand += int64(loadOf(t.runner()))
	}
	c.addDemand(demand - c.demand)
}

func (c *cpu) catchUp(now time.Duration) {
	passed := now - c.at
	if c.demand > c.capacity {
		passed = time.Duration(float64(passed) * float64(c.capacity) / float64(c.demand))
	}
	c.work, c.at = c.work+passed, now
}

func (c *cpu) addDemand(load int64) {
	c.demand += load
	c.due = never
	if len(c.timers) > 0 {
		c.due = c.realTime(c.timers[0].at)
	}
}

// realTime returns when the work clock will reach work, if the demand stays as it is.
func (c *cpu) realTime(work time.Duration) time.Duration {
	left := max(0, work-c.work)
	if c.demand > c.capacity {
		left = toTime(math.Ceil(float64(left) * float64(c.demand) / float64(c.capacity)))
	}
	return c.at + left
}

// toTime rounds nanoseconds to a time that is safe to add to another.
func toTime(nanos float64) time.Duration {
	if nanos < float64(scenario.MaxTime) {
		return time.Duration(nanos + 0.5)
	}
	return scenario.MaxTime + 1
}
