package scenario

import (
	"math"
	"time"
)

const maxRate = 1e9

// Task describes the tasks of one action.
type Task struct {
	Duration      Duration
	Throws        bool
	Interruptible bool
	Priority      int
	// CPU is the share of the duration that is spent on a core.
	CPU           float64
	Children      int
	ChildDuration Duration
}

func (t *Task) read(o *object) {
	t.Duration.read(o)
	t.Throws = o.boolean("throws", false)
	t.Interruptible = o.boolean("interruptible", true)
	t.Priority = o.integer("priority", 0, -maxSafeInteger, maxSafeInteger)
	t.CPU = o.number("cpu", 0, 0, 1)
	o.object("children", func(o *object) {
		t.Children = o.integer("count", 1, 0, MaxCount)
		t.ChildDuration.read(o)
	})
}

// Dist is the shape of a random duration.
type Dist uint8

// The distributions.
const (
	Fixed Dist = iota
	Exponential
	Uniform
	LogNormal
)

var dists = choices{{"fixed"}, {"exponential"}, {"uniform"}, {"lognormal"}}

// P99Deviations is how many standard deviations a normal's 99th percentile lies above its mean.
const P99Deviations = 2.3263478740408408

// Duration is a time, or a distribution of times.
type Duration struct {
	Dist Dist
	// Low is the time itself, the exponential's mean, the uniform's minimum or
	// the log-normal's median. High is the uniform's maximum or the log-normal's p99.
	Low, High time.Duration
	// Spread is the log-normal's ln(High/Low).
	Spread float64
}

func (d *Duration) read(o *object) {
	if !o.holdsObject("duration") {
		d.Low = o.time("duration", time.Second)
		return
	}
	o.object("duration", func(o *object) {
		d.Dist = Dist(o.require("dist").choice("dist", dists))
		switch {
		case !o.ok():
			o.ignoreRest()
		case d.Dist == Uniform:
			d.Low = o.require("min").time("min", 0)
			d.High = o.require("max").timeFrom("max", 0, d.Low)
		case d.Dist == LogNormal:
			d.Low = o.require("p50").timeFrom("p50", 1, 1)
			d.High = o.require("p99").timeFrom("p99", 1, d.Low)
			d.Spread = math.Log(float64(d.High) / float64(d.Low))
		default:
			d.Low = o.require("mean").time("mean", 0)
		}
	})
}

// Stream describes traffic.
type Stream struct {
	// Phases give the rate over time. The last lasts for ever.
	Phases []Phase
	Even   bool
	// Callers is 0 where every arrival is its own caller.
	Callers int
}

// Phase is a stretch over which the rate, in arrivals a second, moves in a straight line.
type Phase struct {
	From, To float64
	Length   time.Duration
}

// Arrivals returns how many the phase is expected to bring.
func (p Phase) Arrivals() float64 {
	return (p.From + p.To) * float64(p.Length) / float64(2*time.Second)
}

// Stopped reports whether the stream never offers anything.
func (s *Stream) Stopped() bool { return len(s.Phases) == 1 && s.Phases[0].From == 0 }

var arrivals = choices{{"poisson"}, {"even"}}

func readStream(o *object) *Stream {
	rate := o.require("rate").number("rate", 0, 0, maxRate)
	s := &Stream{
		Even:    o.choice("arrivals", arrivals) == 1,
		Callers: o.size("callers", 0, 1),
	}
	o.object("ramp", func(o *object) {
		to := o.require("to").number("to", 0, 0, maxRate)
		s.Phases = []Phase{{rate, to, o.require("over").time("over", 0)}}
		rate = to
	})
	o.object("spike", func(o *object) {
		peak := o.require("rate").number("rate", 0, 0, maxRate)
		s.Phases = []Phase{{rate, rate, o.time("after", 0)}, {peak, peak, o.require("for").time("for", 0)}}
	})
	if o.has("ramp") && o.has("spike") {
		o.fail("spike", "rampAndSpike", Values{})
	}
	s.Phases = append(s.Phases, Phase{rate, rate, MaxTime})
	return s
}
