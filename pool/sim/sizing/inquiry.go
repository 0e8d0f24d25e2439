package sizing

const (
	// firstSeeds is how many seeds a pool is judged on, and freshSeeds how many more check a choice.
	firstSeeds = 6
	freshSeeds = 3
	// closeLook is how many times more tasks a trial has if it decides something.
	closeLook = 3
)

// entry is a recorded sample, or the verdict on the samples of some seeds from the job's.
type entry struct {
	job     Job
	seeds   int
	sample  *Sample
	verdict *Verdict
}

// Record takes what the trial of a job saw.
func (s *Study) Record(job Job, sample *Sample) {
	s.known = append(s.known, entry{job, 1, sample, s.verdictOn([]*Sample{sample})})
}

func (s *Study) find(job Job, seeds int) entry {
	for i := range s.known {
		if e := &s.known[i]; e.job == job && e.seeds == seeds {
			return *e
		}
	}
	return entry{}
}

// inquiry is one pass of reasoning over the samples recorded so far. At the
// first that is missing it stalls: it notes the jobs, and what it concludes
// after that is thrown away. So a search reads as if its trials took no time.
type inquiry struct {
	*Study
	wanted []Job
}

func (q *inquiry) stalled() bool { return len(q.wanted) > 0 }

// judge returns the verdict on so many seeds from the first.
func (q *inquiry) judge(at Setting, first, seeds int) *Verdict {
	job := Job{at, first, closeLook * q.spec.Tasks}
	if q.stalled() {
		return &Verdict{Meets: true}
	}
	if known := q.find(job, seeds); known.verdict != nil {
		return known.verdict
	}
	samples := make([]*Sample, seeds)
	for i := range samples {
		one := Job{at, first + i, job.Tasks}
		if samples[i] = q.find(one, 1).sample; samples[i] == nil {
			q.wanted = append(q.wanted, one)
		}
	}
	if q.stalled() {
		return &Verdict{Meets: true}
	}
	verdict := q.verdictOn(samples)
	q.known = append(q.known, entry{job, seeds, nil, verdict})
	return verdict
}

// screen is judge for a pool that may well miss: a miss on the first seed that
// the others could not make up for spares them. Only such a miss is reported.
func (q *inquiry) screen(at Setting, seeds int) *Verdict {
	first := *q.judge(at, 0, 1)
	first.Slow, first.Lossy = first.lateShare > lateAllowed*float64(seeds), first.Rejected > q.spec.Rejected*float64(seeds)
	if first.Slow || first.Lossy {
		return &first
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

// Check judges the study's pool as a sweep would judge it.
func (s *Study) Check() Check {
	q := inquiry{s, []Job{}}
	verdict := q.judge(Setting{Threads: ownPool}, 0, firstSeeds)
	if q.stalled() {
		verdict = nil
	}
	return Check{q.wanted, 1 - float64(len(q.wanted))/firstSeeds, verdict, firstSeeds}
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
