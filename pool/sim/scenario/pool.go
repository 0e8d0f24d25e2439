package scenario

import (
	"time"

	"github.com/poolscope/poolscope/pool/internal/rules"
)

const maxThreadName = 200

// choices lists each value's name, then its other spellings in lower case.
type choices [][]string

var policies = choices{
	rules.Abort:         {"abort", "abortpolicy"},
	rules.CallerRuns:    {"callerRuns", "callerrunspolicy"},
	rules.Discard:       {"discard", "discardpolicy"},
	rules.DiscardOldest: {"discardOldest", "discardoldestpolicy"},
}

var queues = choices{
	rules.Linked:      {"linked", "linkedblockingqueue"},
	rules.Array:       {"array", "arrayblockingqueue"},
	rules.Synchronous: {"synchronous", "synchronousqueue"},
	rules.Priority:    {"priority", "priorityblockingqueue"},
	rules.PlainExit:   {"plain"},
}

var whenEmpty = choices{{"exit"}, {"spin"}}

// PolicyName returns a policy's name in a scenario.
func PolicyName(policy rules.Policy) string { return policies[policy][0] }

func (p *Pool) read(o *object) {
	p.Core = o.require("core").size("core", 0, 0)
	p.Max = o.size("max", max(p.Core, 1), 1)
	p.KeepAlive = o.time("keepAlive", time.Minute)
	p.AllowCoreTimeout = o.boolean("allowCoreTimeout", false)
	p.Capacity = rules.Unbounded
	o.object("queue", p.readQueue)
	p.Policy = rules.Policy(o.choice("policy", policies))
	p.ThreadName = o.text("threadName", "pool-1-thread-{n}", maxThreadName)
	p.Eager = o.boolean("eager", false)
	p.WakeUp = o.time("wakeUp", 0)
	if problem := p.Check(); problem != nil {
		o.report(Refused(o.path, problem))
	}
}

func (p *Pool) readQueue(o *object) {
	p.Queue = rules.Queue(o.choice("type", queues))
	switch p.Queue {
	case rules.Linked:
		p.Capacity = o.size("capacity", rules.Unbounded, 1)
	case rules.Array:
		p.Capacity = o.require("capacity").size("capacity", 1, 1)
	case rules.Synchronous:
		p.Capacity = 0
		p.Fair = o.boolean("fair", false)
	case rules.PlainExit:
		p.Queue += rules.Queue(o.choice("whenEmpty", whenEmpty))
	}
}

// MarshalJSON writes the pool as a scenario holds it.
func (p Pool) MarshalJSON() ([]byte, error) { return p.members().closed(), nil }

func (p *Pool) members() members {
	var queue members
	queue.add("type", queues[min(p.Queue, rules.PlainExit)][0])
	switch {
	case p.Queue == rules.Synchronous:
		queue.add("fair", p.Fair)
	case p.Queue >= rules.PlainExit:
		queue.add("whenEmpty", whenEmpty[p.Queue-rules.PlainExit][0])
	case p.Queue == rules.Array || p.Capacity < rules.Unbounded:
		queue.add("capacity", p.Capacity)
	}

	var out members
	out.add("core", p.Core)
	out.add("max", p.Max)
	out.add("keepAlive", formatTime(p.KeepAlive))
	out.add("allowCoreTimeout", p.AllowCoreTimeout)
	out.add("queue", queue)
	out.add("policy", PolicyName(p.Policy))
	out.add("threadName", p.ThreadName)
	if p.Eager {
		out.add("eager", true)
	}
	if p.WakeUp > 0 {
		out.add("wakeUp", formatTime(p.WakeUp))
	}
	return out
}
