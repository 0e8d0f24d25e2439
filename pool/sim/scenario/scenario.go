// Package scenario reads and writes the JSON that describes a simulated run:
// a pool, and what is done to it and when.
package scenario

import (
	"sort"
	"time"

	"github.com/poolscope/poolscope/pool/internal/rules"
)

// Version is the format that this package writes.
const Version = 1

// Limits on a scenario.
const (
	MaxBytes   = 8 << 20
	MaxActions = 100_000
	// MaxCount is the most tasks that one call to a simulation has the steps to run.
	MaxCount = 25_000_000
	// MaxTime leaves room to add two times without overflow.
	MaxTime = 100 * 365 * 24 * time.Hour
)

// Scenario is a checked scenario. Its actions are in the order in which they happen.
type Scenario struct {
	Seed int64
	// Cores is 0 where tasks never compete for a CPU.
	Cores   int
	Pool    Pool
	Actions []*Action
}

// Parse reads a scenario. Its error is a *Problem.
func Parse(text string) (*Scenario, error) {
	root := open(text)
	if version := root.integer("version", Version, 1, maxSafeInteger); version > Version {
		root.fail("version", "newerVersion", Values{Limit: Version})
	}
	s := &Scenario{
		Seed:  int64(root.integer("seed", 1, -maxSafeInteger, maxSafeInteger)),
		Cores: root.integer("cores", 0, 1, 100_000),
	}
	root.require("pool")
	root.object("pool", s.Pool.read)
	if err := s.readActions(root, 0); err != nil {
		return nil, err
	}
	return s, nil
}

// Extend adds the next part of a scenario that is read in parts: a JSON
// object with only "actions". So many more are still to come.
func (s *Scenario) Extend(text string, toCome int) error { return s.readActions(open(text), toCome) }

func (s *Scenario) readActions(root *object, toCome int) error {
	root.actionList(len(s.Actions), toCome, func(o *object) {
		at := o.time("at", 0)
		o.clean = o.clean[:0] // the time is written apart, as it can change
		verb := Verb(o.require("do").choice("do", verbs))
		if o.ok() {
			s.Actions = append(s.Actions, readAction(o, verb, at))
		} else {
			o.ignoreRest()
		}
	})
	if toCome == 0 {
		sort.SliceStable(s.Actions, func(a, b int) bool { return s.Actions[a].At < s.Actions[b].At })
	}
	return root.close()
}

// MarshalJSON writes the scenario in clean form.
func (s *Scenario) MarshalJSON() ([]byte, error) {
	var out members
	out.add("version", Version)
	out.add("seed", s.Seed)
	if s.Cores > 0 {
		out.add("cores", s.Cores)
	}
	out.add("pool", s.Pool.members())
	out = append(out, `,"actions":[`...)
	for i, action := range s.Actions {
		if i > 0 {
			out = append(out, ',')
		}
		out = append(out, action.text...)
	}
	return append(out, ']').closed(), nil
}

// Pool is a pool's settings, and the two that only a simulation has.
type Pool struct {
	rules.Config
	// ThreadName holds "{n}" where a worker's number goes.
	ThreadName string
	// WakeUp is how long a parked worker takes to start on a task.
	WakeUp time.Duration
}
