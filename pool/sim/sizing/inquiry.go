package sizing

const (
	// seedsPerRound is how many seeds a pool is chosen on, and how many fresh ones check it.
	seedsPerRound = 3
	// closeLook is how many times more tasks a trial has if it decides something.
	closeLook = 3
)

// inquiry is one pass of reasoning over the verdicts recorded so far. At the
// first that is missing it stalls: it notes the jobs, and what it concludes
// after that is thrown away. So a search reads as if its trials took no time.
type inquiry struct {
	*Study
	wanted []Job
}

func (q *inquiry) stalled() bool { return len(q.wanted) > 0 }

// judge returns the worst verdict on the seeds from first up to end.
func (q *inquiry) judge(at Setting, first, end int) Verdict {
	worst := flawless()
	if q.stalled() {
		return worst
	}
	for seed := first; seed < end; seed++ {
		job := Job{at, seed, closeLook * q.spec.Tasks}
		if verdict := q.recorded(job); verdict != nil {
			worst.merge(verdict)
		} else {
			q.wanted = append(q.wanted, job)
		}
	}
	return worst
}

// screen is judge for a pool that may well miss: a miss on the first seed spares the others.
func (q *inquiry) screen(at Setting, seeds int) Verdict {
	if verdict := q.judge(at, 0, 1); !verdict.Meets {
		return verdict
	}
	return q.judge(at, 0, seeds)
}

// Check is the state of judging the study's own pool.
type Check struct {
	// Jobs are those still needed. Verdict is nil until there are none.
	Jobs     []Job    `json:"jobs"`
	Progress float64  `json:"progress"`
	Verdict  *Verdict `json:"verdict"`
	Seeds    int      `json:"seeds"`
}

// Check judges the study's pool on the seeds that a recommendation must pass.
func (s *Study) Check() Check {
	const seeds = 2 * seedsPerRound
	q := inquiry{s, []Job{}}
	verdict := q.judge(Setting{Threads: ownPool}, 0, seeds)
	check := Check{Jobs: q.wanted, Progress: 1 - float64(len(q.wanted))/seeds, Seeds: seeds}
	if !q.stalled() {
		check.Verdict = &verdict
	}
	return check
}

// bisect returns the least number in (low, high] that passes, given that high does.
func bisect(low, high int, passes func(int) bool) int {
	for high-low > 1 {
		if middle := (low + high) / 2; passes(middle) {
			high = middle
		} else {
			low = middle
		}
	}
	return high
}
