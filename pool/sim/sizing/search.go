package sizing

import (
	"math"

	"github.com/poolscope/poolscope/pool/internal/rules"
)

const (
	// mostThreads is the largest pool that is tried.
	mostThreads = 50_000
	// mostSeeds ends a search whose choices keep failing on fresh seeds.
	mostSeeds = firstSeeds + 8*freshSeeds
	// queueRungs is the round capacities that are tried, from 0 to the engine's limit.
	queueRungs = 21
	// margin is the headroom, in percent, that the advice also gives a size for.
	margin = 30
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
	// Verdict is the pool's on the seeds that chose it or, under "tasks", that of a pool with no wait.
	Verdict *Verdict `json:"verdict"`
	Fresh   *Verdict `json:"fresh"`
	// Fewer is the verdict with one thread fewer, if that leaves any.
	Fewer *Verdict `json:"fewer"`
	// Seeds chose the pool, and FreshSeeds checked it.
	Seeds      int `json:"seeds"`
	FreshSeeds int `json:"freshSeeds"`
	// Headroom is how much more traffic it was seen to take, in percent.
	Headroom int `json:"headroom"`
	// If that is under Margin percent, ThreadsForMargin would take so much more with a queue long
	// enough. It is 0 if more threads would not help.
	Margin           int `json:"margin"`
	ThreadsForMargin int `json:"threadsForMargin"`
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

// advise narrows the search on one seed, which is cheap, and then chooses on
// several. Fresh seeds that a choice misses on join those that make the next.
func (s *search) advise(ideal *Verdict) Advice {
	if !ideal.Meets {
		ideal = s.screen(Setting{Threads: idealPool}, firstSeeds)
	}
	if !ideal.Meets || ideal.Threads > mostThreads {
		return s.none(ideal)
	}
	most, threads := min(2*ideal.Threads+10, mostThreads), s.firstGuess(ideal)
	s.seeds = 1
	if narrowed := s.fewestThreads(threads, 1+threads/16, most); narrowed > 0 {
		threads = narrowed
	}
	s.reached(2)

	for s.seeds = firstSeeds; s.seeds <= mostSeeds; s.seeds += freshSeeds {
		if threads = s.fewestThreads(threads, 1, most); threads == 0 {
			return s.none(s.judge(Setting{Threads: idealPool}, 0, s.seeds))
		}
		s.reached(3)
		choice := Setting{Threads: threads, Capacity: s.leastQueue(threads)}
		s.reached(4)
		if fresh := s.judge(choice, s.seeds, freshSeeds); fresh.Meets {
			s.reached(5)
			return s.describe(choice, fresh)
		}
	}
	return Advice{Obstacle: "chance", Verdict: ideal}
}

func (s *search) none(ideal *Verdict) Advice {
	switch {
	case ideal.Stability == Stable.String() && !ideal.Meets:
		return Advice{Obstacle: "tasks", Verdict: ideal}
	case ideal.Meets && s.spec.Load.Cores > 0 && s.spec.Load.CPU > 0:
		return Advice{Obstacle: "cpu", Verdict: ideal}
	}
	return Advice{Obstacle: "limit", Verdict: ideal}
}

// firstGuess stays within what fills the cores. Up to there more threads never
// hurt, but past it they can, so a larger guess could step over the pools that fit.
func (s *search) firstGuess(ideal *Verdict) int {
	guess := min(float64(ideal.Threads), s.load.peakThreads*1.1+1)
	if l := &s.spec.Load; l.Cores > 0 && l.CPU > 0 {
		guess = min(guess, float64(l.Cores)/l.CPU)
	}
	return max(1, int(math.Ceil(guess)))
}

// fewestThreads strides away from a guess until it has passed the answer, and then bisects. It returns 0 if none fits.
func (s *search) fewestThreads(guess, stride, most int) int {
	// With no more than this, what is left over would alone miss the target.
	tooFew := max(0, int(s.load.threads*(1-s.spec.Rejected))-1)
	fits := func(threads int) bool { return threads > tooFew && s.anyQueue(threads) >= 0 }
	if fits(guess) {
		for ; fits(guess - stride); stride *= 2 {
			guess -= stride
		}
		return bisect(guess-stride, guess, fits)
	}
	for ; guess < most; stride *= 2 {
		next := min(guess+stride, most)
		if fits(next) {
			return bisect(guess, next, fits)
		}
		guess = next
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
	at := func(rung int) *Verdict {
		return s.screen(Setting{Threads: threads, Capacity: capacityAt(rung)}, s.seeds)
	}
	rung := bisect(-1, queueRungs-1, func(rung int) bool { return !at(rung).Lossy })
	for ; rung < queueRungs; rung++ {
		if verdict := at(rung); verdict.Meets {
			return capacityAt(rung)
		} else if verdict.Rejected == 0 {
			break // it never filled, so a longer one would do the same
		}
	}
	return s.anyQueue(threads)
}

func (s *search) describe(choice Setting, fresh *Verdict) Advice {
	advice := Advice{Setting: choice, Verdict: s.judge(choice, 0, s.seeds), Fresh: fresh, Seeds: s.seeds, FreshSeeds: freshSeeds}
	if choice.Threads > 1 {
		advice.Fewer = s.judge(Setting{Threads: choice.Threads - 1, Capacity: choice.Capacity}, 0, s.seeds)
	}
	advice.Headroom = growths[bisect(0, len(growths), func(step int) bool {
		return !s.screen(Setting{choice.Threads, choice.Capacity, growths[step]}, s.seeds).Meets
	})-1]
	if advice.Margin = margin; advice.Headroom < margin {
		scaled := choice.Threads*(100+margin)/100 + 2
		fits := func(threads int) bool { return s.screen(Setting{threads, rules.Unbounded, margin}, freshSeeds).Meets }
		if fits(scaled) {
			advice.ThreadsForMargin = bisect(choice.Threads-1, scaled, fits)
		}
	}
	return advice
}
