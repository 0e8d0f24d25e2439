package sizing

import (
	"math"

	"github.com/poolscope/poolscope/pool/internal/rules"
)

const (
	// mostThreads is the largest pool that is tried.
	mostThreads = 50_000
	// mostSeeds ends a search whose choices keep failing on fresh seeds.
	mostSeeds = 7 * seedsPerRound
	// queueRungs is the round capacities that are tried, from 0 to the engine's limit.
	queueRungs = 21
)

// growths are the steps in which headroom is measured, in percent.
var growths = [...]int{0, 1, 2, 3, 5, 7, 10, 15, 20, 30, 40, 50, 75, 100, 200, 400}

// Advice is the smallest pool that meets the target, or why there is none.
type Advice struct {
	// Obstacle is empty if a pool fits. Otherwise it is "tasks": they are too slow with no wait at all;
	// "cpu": the cores are too few; "limit": the pool would pass mostThreads; or
	// "chance": every choice missed on fresh seeds.
	Obstacle string `json:"obstacle"`
	Setting
	// Verdict is the pool's on all the seeds or, under "tasks", that of a pool with no wait.
	Verdict Verdict `json:"verdict"`
	// Fewer is the verdict with one thread fewer, if that leaves any.
	Fewer *Verdict `json:"fewer"`
	// Seeds chose the pool, and FreshSeeds checked it.
	Seeds      int `json:"seeds"`
	FreshSeeds int `json:"freshSeeds"`
	// Headroom is how much more traffic it was seen to take, in percent.
	Headroom int `json:"headroom"`
}

// search looks for the fewest threads that meet the target with any queue, and then the least round queue.
type search struct {
	inquiry
	// seeds is how many a pool must pass for now.
	seeds int
	// stages counts those that were passed without a stall.
	stages int
}

const searchStages = 6

func (s *search) reached(stage int) {
	if !s.stalled() {
		s.stages = max(s.stages, stage)
	}
}

// advise narrows the search on one seed, which is cheap, and then on several.
// Fresh seeds that a choice fails on join those that the next must pass.
func (s *search) advise(ideal Verdict) Advice {
	if !ideal.Meets || ideal.Threads > mostThreads {
		return s.none(ideal)
	}
	most := min(2*ideal.Threads+10, mostThreads)
	// With no more than this, what is left over would alone miss the target.
	tooFew := max(0, int(s.load.threads*(1-s.spec.Rejected))-1)
	s.seeds = 1
	threads := s.fewestThreads(tooFew, s.firstGuess(ideal)-tooFew, most)
	s.reached(2)

	for s.seeds = seedsPerRound; threads > 0 && s.seeds <= mostSeeds; s.seeds += seedsPerRound {
		if threads = s.fewestThreads(threads-1, 1, most); threads == 0 {
			break
		}
		s.reached(3)
		choice := Setting{Threads: threads, Capacity: s.leastQueue(threads)}
		s.reached(4)
		if s.judge(choice, s.seeds, s.seeds+seedsPerRound).Meets {
			s.reached(5)
			return s.describe(choice)
		}
	}
	if threads > 0 {
		return Advice{Obstacle: "chance", Verdict: ideal}
	}
	return s.none(s.judge(Setting{Threads: idealPool}, 0, s.seeds))
}

func (s *search) none(ideal Verdict) Advice {
	switch {
	case ideal.Stability == Stable && !ideal.Meets:
		return Advice{Obstacle: "tasks", Verdict: ideal}
	case ideal.Meets && s.spec.Load.Cores > 0 && s.spec.Load.CPU > 0:
		return Advice{Obstacle: "cpu", Verdict: ideal}
	}
	return Advice{Obstacle: "limit", Verdict: ideal}
}

// firstGuess stays within what fills the cores. Up to there more threads never
// hurt, but past it they can, so a larger guess could step over the pools that fit.
func (s *search) firstGuess(ideal Verdict) int {
	guess := min(float64(ideal.Threads), s.load.peakThreads*1.1+1)
	if l := &s.spec.Load; l.Cores > 0 && l.CPU > 0 {
		guess = min(guess, float64(l.Cores)/l.CPU)
	}
	return int(math.Ceil(guess))
}

// fewestThreads strides up from a number that is too few, and then bisects. It returns 0 if none fits.
func (s *search) fewestThreads(tooFew, stride, most int) int {
	fits := func(threads int) bool { return s.anyQueue(threads) >= 0 }
	threads := tooFew + max(1, stride)
	for stride = 1 + stride/16; tooFew < most; stride *= 2 {
		if threads = min(threads, most); fits(threads) {
			return bisect(tooFew, threads, fits)
		}
		tooFew, threads = threads, threads+stride
	}
	return 0
}

// anyQueue returns a capacity with which the threads meet the target, or -1.
// A longer queue rejects less and waits more, so each miss says which way to go.
// A range of capacities under 3% wide is passed over, as chance decides what fits there.
func (s *search) anyQueue(threads int) int {
	if s.screen(Setting{Threads: threads, Capacity: rules.Unbounded}, s.seeds).Meets {
		return rules.Unbounded
	}
	if s.spec.Rejected == 0 {
		return -1
	}
	for low, high := 0, 2*s.inTime(threads)+10; high-low >= low/32; {
		capacity := (low + high) / 2
		switch verdict := s.screen(Setting{Threads: threads, Capacity: capacity}, s.seeds); {
		case verdict.Meets:
			return capacity
		case verdict.Slow && verdict.Lossy:
			return -1
		case verdict.Slow:
			high = capacity - 1
		default:
			low = capacity + 1
		}
	}
	return -1
}

// inTime returns the longest queue that the threads work off within the target.
func (s *Study) inTime(threads int) int {
	return int(min(float64(threads)*s.spec.P99.Seconds()/s.load.mean, 1e6))
}

func capacityAt(rung int) int {
	if rung == 0 {
		return 0
	}
	return int(round(rung - 1))
}

// leastQueue returns the least round capacity that meets the target, or any that does if no round one will.
func (s *search) leastQueue(threads int) int {
	at := func(rung int) Verdict {
		return s.screen(Setting{Threads: threads, Capacity: capacityAt(rung)}, s.seeds)
	}
	rung := bisect(-1, queueRungs-1, func(rung int) bool { return !at(rung).Lossy })
	if at(rung).Meets {
		return capacityAt(rung)
	}
	return s.anyQueue(threads)
}

func (s *search) describe(choice Setting) Advice {
	all := s.seeds + seedsPerRound
	advice := Advice{Setting: choice, Verdict: s.judge(choice, 0, all), Seeds: s.seeds, FreshSeeds: seedsPerRound}
	if choice.Threads > 1 {
		advice.Fewer = new(s.judge(Setting{Threads: choice.Threads - 1, Capacity: choice.Capacity}, 0, all))
	}
	advice.Headroom = growths[bisect(0, len(growths), func(step int) bool {
		return !s.screen(Setting{choice.Threads, choice.Capacity, growths[step]}, s.seeds).Meets
	})-1]
	return advice
}
