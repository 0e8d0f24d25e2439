package sizing

import (
	"errors"
	"reflect"
	"slices"
	"testing"

	"github.com/poolscope/poolscope/pool/sim/scenario"
)

// test/engine/sizing.test.js compares the advice with the formula for M/M/c.

func TestNoFewerThreadsFitWithAnyQueue(t *testing.T) {
	t.Parallel()
	s := open(t, `"rate": 100, "duration": "80ms"`, `"p99": "130ms", "rejectedPercent": 5`, `"core": 1`)
	advice := s.advice()
	expect(t, "meets", advice.Verdict.Meets, true)
	expect(t, "rejections are what let it fit", advice.Verdict.Rejected > 0.01, true)
	for capacity := range 16 {
		at := Setting{Threads: advice.Threads - 1, Capacity: capacity}
		expect(t, "meeting with a thread fewer", s.try(Job{at, 0, 15_000}).Meets, false)
	}
}

func TestMoreThreadsThanCoresDoNotHideTheAnswer(t *testing.T) {
	t.Parallel()
	const load, target = `"rate": 180, "duration": "20ms", "cpu": 1, "cores": 4`, `"p99": "190ms"`
	expect(t, "many threads meeting it", open(t, load, target, `"core": 100`).once().Meets, false)
	expect(t, "threads", open(t, load, target, `"core": 1`).advice().Threads, 4)
}

func TestHeadroomIsWhatThePoolReallyTakes(t *testing.T) {
	t.Parallel()
	// Two threads serve 25 a second: 25% more than 20, and the next step is 30%.
	advice := open(t, `"rate": 20, "duration": "80ms", "arrivals": "even"`, `"p99": "1s"`, `"core": 1`).advice()
	expect(t, "setting", advice.Setting, Setting{Threads: 2})
	expect(t, "headroom", advice.Headroom, 20)
	expect(t, "threads for 26 a second", advice.ThreadsForMargin, 3)
}

func TestWhyNoneFits(t *testing.T) {
	for load, obstacle := range map[string]string{
		`"rate": 300, "duration": "2s"`:                                             "tasks",
		`"rate": 300, "duration": "400ms", "slowdown": {"factor": 3, "for": "10s"}`: "tasks",
		`"rate": 300, "duration": "80ms", "cpu": 0.5, "cores": 8`:                   "cpu",
		`"rate": 10, "duration": "900ms", "spike": {"rate": 2e5, "for": "1s"}`:      "limit",
	} {
		t.Run(obstacle, func(t *testing.T) {
			t.Parallel()
			expect(t, "obstacle", open(t, load, `"p99": "1s"`, `"core": 1`).advice().Obstacle, obstacle)
		})
	}
}

func TestAChoiceThatMissesOnAFreshSeedIsReplaced(t *testing.T) {
	s := open(t, `"rate": 100, `+exponential, `"p99": "1s"`, `"core": 1`)
	for s.Sweep().Advice == nil {
		job, sample := s.Sweep().Jobs[0], &Sample{Stability: Stable, Threads: 30}
		if job.Threads > 0 && (job.Threads < 11 || job.Threads < 13 && job.Seed == firstSeeds+1) {
			sample.Stability = Unstable
		}
		s.Record(job, sample)
	}
	advice := s.Sweep().Advice
	expect(t, "threads, seeds and fresh seeds", [3]int{advice.Threads, advice.Seeds, advice.FreshSeeds}, [3]int{13, 9, 3})
}

func TestTheMapAgreesWithTheAdviceInAnyOrder(t *testing.T) {
	t.Parallel()
	finish := func(choose func([]Job) Job) Sweep {
		s := open(t, `"rate": 100, `+exponential, `"p99": "450ms", "rejectedPercent": 1`, `"core": 1`)
		s.spec.Tasks = 1500 // so few that many cells contradict the advice at a glance
		for {
			sweep := s.Sweep()
			if len(sweep.Jobs) == 0 {
				return sweep
			}
			s.do(choose(sweep.Jobs))
		}
	}
	sweep := finish(func(jobs []Job) Job { return jobs[0] })
	expect(t, "the same sweep", reflect.DeepEqual(sweep, finish(func(jobs []Job) Job { return jobs[len(jobs)-1] })), true)
	expect(t, "progress", sweep.Progress, 1)
	column, row := slices.Index(sweep.Threads, sweep.Advice.Threads), slices.Index(sweep.Capacities, sweep.Advice.Capacity)
	expect(t, "the advice's cell meets", sweep.Cells[row][column].Meets, true)
	for r := range side {
		for c := range side {
			if c < column || c == column && r < row {
				expect(t, "a smaller cell meeting", sweep.Cells[r][c].Meets, false)
			}
		}
	}
}

func TestRefusalsNameTheirField(t *testing.T) {
	for load, want := range map[string][2]string{
		`"rate": 0, "duration": "1s"`:    {"load.rate", "belowMinimum"},
		`"rate": 1`:                      {"load.duration", "missing"},
		`"rate": 1, "duration": "2000h"`: {"load.duration", "aboveMaximum"},
		`"rate": 9, "duration": "1s", "spike": {"rate": 8, "for": "1s"}`:   {"load.spike.rate", "belowMinimum"},
		`"rate": 9, "duration": "1s", "spike": {"rate": 1e6, "for": "1h"}`: {"load", "tooHeavy"},
	} {
		_, err := New(`{"load": {` + load + `}, "target": {"p99": "1s", "rejectedPercent": " 0.5 ％"}, "pool": {"core": 1}}`)
		problem, _ := errors.AsType[*scenario.Problem](err)
		expect(t, load, [2]string{problem.Field, problem.Code}, want)
	}
}
