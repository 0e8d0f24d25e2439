package rules

import (
	"fmt"
	"math"
	"time"
)

// Unbounded is Java's Integer.MAX_VALUE: the largest size of a pool or a queue.
const Unbounded = math.MaxInt32

// Queue is a kind of work queue.
type Queue uint8

// The kinds of queue. The plain ones cannot block, and exist to teach why a
// real one must: a worker that finds one empty exits, or spins.
const (
	Linked Queue = iota
	Array
	Synchronous
	Priority
	PlainExit
	PlainSpin
)

// Policy says what becomes of a task that the pool cannot accept.
type Policy uint8

// The JDK's four rejection policies.
const (
	Abort Policy = iota
	CallerRuns
	Discard
	DiscardOldest
)

// Config holds a pool's settings.
type Config struct {
	Core, Max        int
	KeepAlive        time.Duration
	AllowCoreTimeout bool
	Policy           Policy
	Queue            Queue
	// Capacity is 0 for a synchronous queue, and Unbounded where there is no bound.
	Capacity int
	// Fair makes a synchronous queue serve its oldest waiter, not its newest.
	Fair bool
	// Eager grows the pool to Max before it queues, as Tomcat's executor does.
	Eager bool
}

// Problem is a setting that the JDK would refuse.
type Problem struct {
	// Field is the setting's name in a scenario.
	Field string
	// Code is one of belowMinimum, coreAboveMax, maxBelowCore, zeroKeepAlive and fixedCapacity.
	Code string
	// Limit is the bound that the value passed, where there is one.
	Limit int
}

// Advice says what to do about the problem.
func (p *Problem) Advice() string {
	switch p.Code {
	case "belowMinimum":
		return fmt.Sprintf("must be at least %d", p.Limit)
	case "coreAboveMax":
		return fmt.Sprintf("must not exceed max (%d); raise max first", p.Limit)
	case "maxBelowCore":
		return fmt.Sprintf("must be at least core (%d); lower core first", p.Limit)
	case "zeroKeepAlive":
		return "core workers can time out only with a keepAlive above 0; raise keepAlive or turn allowCoreTimeout off"
	default:
		return "only a linked or array queue has a capacity to change"
	}
}

// Check returns the first setting that the JDK's constructor would refuse, or nil.
func (c *Config) Check() *Problem { return c.check(SetMax | SetKeepAlive) }

// check blames a conflict between two settings on one that was given.
func (c *Config) check(given Setting) *Problem {
	switch {
	case c.Core < 0:
		return &Problem{"core", "belowMinimum", 0}
	case c.Max < 1:
		return &Problem{"max", "belowMinimum", 1}
	case c.Max < c.Core && given&SetMax != 0:
		return &Problem{"max", "maxBelowCore", c.Core}
	case c.Max < c.Core:
		return &Problem{"core", "coreAboveMax", c.Max}
	case c.KeepAlive < 0:
		return &Problem{"keepAlive", "belowMinimum", 0}
	case c.KeepAlive == 0 && c.AllowCoreTimeout && given&SetKeepAlive != 0:
		return &Problem{"keepAlive", "zeroKeepAlive", 0}
	case c.KeepAlive == 0 && c.AllowCoreTimeout:
		return &Problem{"allowCoreTimeout", "zeroKeepAlive", 0}
	case given&SetCapacity != 0 && c.Queue != Linked && c.Queue != Array:
		return &Problem{"capacity", "fixedCapacity", 0}
	case c.Capacity < 1 && c.Queue != Synchronous:
		return &Problem{"capacity", "belowMinimum", 1}
	}
	return nil
}

// Timed reports whether a worker among so many waits with a time limit. No
// worker is marked core: each asks this anew on entering its wait.
func (c *Config) Timed(workers int) bool { return c.AllowCoreTimeout || workers > c.Core }
