package scenario

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// Study is a question about a real pool: under this load, does it meet this target?
// It holds no moments and no length, so no run of it can miss its peak or end in it.
type Study struct {
	Seed int64
	Pool Pool
	// Prestart starts the core workers before the first task.
	Prestart bool
	Load     Load
	// P99 is the target for latency, and Rejected the share of tasks that may be turned away.
	P99      time.Duration
	Rejected float64
	// Tasks is about how many each cell of a sweep is judged on.
	Tasks int
}

// Load is traffic that is steady or ramps up, with a peak: a spike, a slowdown, or both at once.
type Load struct {
	// Rate is in arrivals a second. The ramp ends at Steady, and the spike is at Peak;
	// each is the one before it if there is no such thing.
	Rate, Steady, Peak    float64
	Ramp, Spike, Slowdown time.Duration
	Factor                float64
	Duration              Duration
	CPU                   float64
	Cores, Callers        int
	Even                  bool

	// traffic holds the fields that a traffic action takes as they are.
	traffic members
}

// ParseStudy reads a study. Its error is a *Problem.
func ParseStudy(text string) (*Study, error) {
	root := open(text)
	s := &Study{
		Seed:     int64(root.integer("seed", 1, -maxSafeInteger, maxSafeInteger)),
		Tasks:    root.integer("tasks", 50_000, 10_000, 1_000_000),
		Prestart: root.boolean("prestart", false),
	}
	root.require("load").object("load", s.Load.read)
	root.require("target").object("target", func(o *object) {
		s.P99 = o.require("p99").timeFrom("p99", 0, time.Microsecond)
		if typed, ok := o.fields["rejectedPercent"].(string); ok {
			o.fields["rejectedPercent"] = strings.TrimSuffix(plain(typed), "%")
		}
		s.Rejected = o.number("rejectedPercent", 0, 0, 50) / 100
	})
	root.require("pool").object("pool", func(o *object) {
		// As in Spring, a queue that is only a capacity is synchronous at 0 or less.
		if queue, _ := o.fields["queue"].(map[string]any); len(queue) == 1 {
			if capacity, code := parseNumber(queue["capacity"]); code == "" && capacity <= 0 {
				o.fields["queue"] = map[string]any{"type": "synchronous"}
			}
		}
		s.Pool.read(o)
	})
	return s, root.close()
}

// leastRate keeps the longest run well inside MaxTime.
const leastRate = 0.01

func (l *Load) read(o *object) {
	l.Rate = o.require("rate").rateFrom("rate", leastRate)
	l.Duration.read(o.require("duration"))
	l.CPU = o.number("cpu", 0, 0, 1)
	l.Even = o.choice("arrivals", arrivals) == 1
	l.Callers = o.size("callers", 0, 1)
	l.Steady, l.Factor = l.Rate, 1
	l.traffic = o.clean

	l.Cores = o.integer("cores", 0, 1, 100_000)
	o.object("ramp", func(o *object) {
		l.Steady = o.require("to").rateFrom("to", l.Rate)
		l.Ramp = o.require("over").time("over", 0)
	})
	l.Peak = l.Steady
	o.object("spike", func(o *object) {
		l.Peak = o.require("rate").rateFrom("rate", l.Rate)
		l.Spike = o.require("for").time("for", 0)
	})
	if o.has("ramp") && o.has("spike") {
		o.fail("spike", "rampAndSpike", Values{})
	}
	o.object("slowdown", func(o *object) {
		l.Factor = o.require("factor").number("factor", 1, 1, 1000)
		l.Slowdown = o.require("for").time("for", 0)
	})
}

// rateFrom reads a rate whose least value need not be whole.
func (o *object) rateFrom(name string, least float64) float64 {
	rate := o.number(name, least, -maxRate, maxRate)
	if rate < least {
		o.fail(name, "belowMinimum", Values{Limit: least, Got: strconv.FormatFloat(rate, 'f', -1, 64)})
	}
	return rate
}

// Scenario returns the study's pool under its load. The peak begins at a given
// time, and a ramp ends then.
func (s *Study) Scenario(peakAt time.Duration) (*Scenario, error) {
	l := &s.Load
	var actions []byte
	act := func(at time.Duration, verb string, fields members) {
		var out members
		out.add("at", formatTime(at))
		out.add("do", verb)
		actions = append(append(actions, ','), append(out, fields...).closed()...)
	}
	if s.Prestart {
		act(0, "prestart", members(`,"all":true`))
	}
	var shape members
	traffic := slices.Clone(l.traffic)
	if l.Steady > l.Rate {
		act(0, "traffic", traffic)
		shape.add("to", l.Steady)
		shape.add("over", formatTime(l.Ramp))
		traffic.add("ramp", shape)
		act(peakAt-l.Ramp, "traffic", traffic)
	} else {
		if l.Spike > 0 {
			shape.add("rate", l.Peak)
			shape.add("after", formatTime(peakAt))
			shape.add("for", formatTime(l.Spike))
			traffic.add("spike", shape)
		}
		act(0, "traffic", traffic)
	}
	if l.Slowdown > 0 {
		var slowdown members
		slowdown.add("factor", l.Factor)
		slowdown.add("for", formatTime(l.Slowdown))
		act(peakAt, "slowdown", slowdown)
	}

	var out members
	out.add("seed", s.Seed)
	if l.Cores > 0 {
		out.add("cores", l.Cores)
	}
	out.add("pool", s.Pool.members())
	return Parse(string(append(append(append(out, `,"actions":[`...), actions[1:]...), ']').closed()))
}

// TooHeavy is the problem of a load whose shortest fair run has more than limit tasks.
func TooHeavy(limit int) *Problem {
	return &Problem{"load", "tooHeavy", Values{Limit: limit},
		"one run would pass the limit of " + strconv.Itoa(limit) + " tasks; size one instance's share, or shorten the peak"}
}
