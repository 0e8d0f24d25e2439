package sizing

import (
	"time"

	"github.com/poolscope/poolscope/pool/sim"
	"github.com/poolscope/poolscope/pool/sim/internal/histogram"
)

const (
	intervals = 150
	// readings is how often the gauges are read in an interval.
	readings = 16
)

// Point is one interval of a run.
type Point struct {
	// At is the interval's end.
	At sim.Millis `json:"at"`
	// Arrivals, Throughput and Rejected, which includes the discarded, are tasks a second.
	Arrivals   float64 `json:"arrivals"`
	Throughput float64 `json:"throughput"`
	Rejected   float64 `json:"rejected"`
	// Busy is a mean. Workers and Queued, which includes the backlog, are the highest readings.
	Busy    float64 `json:"busy"`
	Workers int     `json:"workers"`
	Queued  int     `json:"queued"`
	// The percentiles are of the waits and the tasks that ended in the interval, or nil if none did.
	WaitP50    *sim.Millis `json:"waitP50"`
	WaitP99    *sim.Millis `json:"waitP99"`
	LatencyP50 *sim.Millis `json:"latencyP50"`
	LatencyP99 *sim.Millis `json:"latencyP99"`
}

// Chart runs the scenario of the study's outline, for its time series.
type Chart struct {
	probe    sim.Probe
	interval time.Duration
	points   []Point
	// point is being filled, from so many readings. last is the gauges at its start.
	point Point
	read  time.Duration
	last  sim.Gauges
}

// Chart begins the charted run.
func (s *Study) Chart() *Chart {
	c := &Chart{interval: s.shown / intervals, points: []Point{}}
	c.probe.Start(s.script, nil)
	return c
}

// Advance takes up to budget steps. It returns the points, or nil if there is
// more to do. They end early if the run passes one of the engine's limits.
func (c *Chart) Advance(budget int64) []Point {
	for len(c.points) < intervals {
		at := c.interval*time.Duration(len(c.points)) + c.interval*(c.read+1)/readings
		if arrived, err := c.probe.Advance(at, &budget); err != nil {
			break
		} else if !arrived {
			return nil
		}
		now, p := c.probe.Gauges(), &c.point
		p.Busy += float64(now.Busy) / readings
		p.Workers, p.Queued = max(p.Workers, now.Workers), max(p.Queued, now.Queued+now.Backlog)
		if c.read++; c.read < readings {
			continue
		}
		wait, latency := c.probe.TakeTimes()
		seconds := c.interval.Seconds()
		p.At, p.Throughput = sim.MillisOf(at), float64(latency.Count())/seconds
		p.Arrivals, p.Rejected = float64(now.Arrivals-c.last.Arrivals)/seconds, float64(now.Lost-c.last.Lost)/seconds
		p.WaitP50, p.WaitP99 = percentiles(&wait)
		p.LatencyP50, p.LatencyP99 = percentiles(&latency)
		c.points = append(c.points, *p)
		c.point, c.read, c.last = Point{}, 0, now
	}
	return c.points
}

func percentiles(h *histogram.Histogram) (p50, p99 *sim.Millis) {
	if h.Count() == 0 {
		return nil, nil
	}
	return new(sim.MillisOf(h.Percentile(50))), new(sim.MillisOf(h.Percentile(99)))
}
