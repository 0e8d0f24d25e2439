package sizing

import "math"

// side is the number of thread counts in a sweep's map, and of capacities.
const side = 10

// Sweep is the state of the search for the smallest pool, and of the map around it.
type Sweep struct {
	// Jobs are those that are needed next, the most urgent first. The sweep is over when there are none.
	Jobs     []Job   `json:"jobs"`
	Progress float64 `json:"progress"`
	// Advice is nil until it is known.
	Advice     *Advice `json:"advice"`
	Threads    []int   `json:"threads"`
	Capacities []int   `json:"capacities"`
	// Cells has a row for each capacity, and in it a verdict, or nil as yet, for each thread count.
	Cells [side][side]*Verdict `json:"cells"`
}

// Sweep goes as far as the recorded samples allow. The map's axes shift once,
// to take in the advice, which does not depend on them.
func (s *Study) Sweep() Sweep {
	find := search{inquiry: inquiry{s, []Job{}}}
	ideal := find.judge(Setting{Threads: idealPool}, 0, 1)
	if find.stalled() {
		return Sweep{Jobs: find.wanted, Threads: []int{}, Capacities: []int{}}
	}
	find.reached(1)
	advice := find.advise(ideal)
	find.reached(searchStages)

	sweep := Sweep{Jobs: find.wanted}
	sweep.Threads, sweep.Capacities = s.axes(ideal)
	if !find.stalled() {
		sweep.Advice = &advice
		if advice.Obstacle == "" {
			takeIn(sweep.Threads, advice.Threads, max(1, advice.Threads-1))
			takeIn(sweep.Capacities, advice.Capacity, advice.Capacity)
		}
	}
	filled := 0
	for row, capacity := range sweep.Capacities {
		for column, threads := range sweep.Threads {
			verdict, wanted := s.cell(Setting{Threads: threads, Capacity: capacity}, sweep.Advice)
			sweep.Cells[row][column], sweep.Jobs = verdict, append(sweep.Jobs, wanted...)
			if len(wanted) == 0 {
				filled++
			}
		}
	}
	sweep.Progress = (float64(find.stages)/searchStages + float64(filled)/(side*side)) / 2
	return sweep
}

// cell judges a setting on one short trial. Where that seems to contradict the
// advice, or the advice quotes it, it takes the close look that the advice had.
func (s *Study) cell(at Setting, advice *Advice) (*Verdict, []Job) {
	job := Job{Setting: at, Tasks: s.spec.Tasks}
	glance := s.find(job, 1).verdict
	if glance == nil {
		return nil, []Job{job}
	}
	if advice == nil {
		return glance, nil
	}
	smaller := at.Threads < advice.Threads || at.Threads == advice.Threads && at.Capacity < advice.Capacity
	tooGood := glance.Meets && (smaller || advice.Obstacle != "")
	tooBad := !glance.Meets && at.Threads == advice.Threads && (!smaller || !glance.Lossy)
	quoted := at.Capacity == advice.Capacity && (at.Threads == advice.Threads || at.Threads == advice.Threads-1)
	if !tooGood && !tooBad && !quoted {
		return glance, nil
	}
	q := inquiry{Study: s}
	verdict := q.judge(at, 0, max(firstSeeds, advice.Seeds))
	if q.stalled() {
		return nil, q.wanted
	}
	return verdict, nil
}

// axes runs from about the threads that the steady load keeps busy to about the most that were ever of use.
func (s *Study) axes(ideal *Verdict) (threads, capacities []int) {
	high := min(float64(ideal.Threads), 1.25*s.load.peakThreads+6, mostThreads)
	low := max(1, min(s.load.threads, high/2))
	if l := &s.spec.Load; l.Cores > 0 && l.CPU > 0 {
		low = max(1, min(low, float64(l.Cores)/l.CPU/2))
	}
	step := max(1, int(math.Ceil((high-low)/(side-1))))
	top := side
	for top < queueRungs-1 && capacityAt(top) < 2*s.inTime(int(high)) {
		top++
	}
	for i := range side {
		threads = append(threads, int(low+0.5)+i*step)
		capacities = append(capacities, capacityAt(top-(side-1)+i))
	}
	capacities[0] = 0
	return threads, capacities
}

// takeIn puts value, and before it a lower one unless that is the same, on an axis in place of their nearest.
func takeIn(axis []int, value, before int) {
	at := 0
	for at < len(axis)-1 && axis[at] < value {
		at++
	}
	if before < value {
		at = max(at, 1)
		axis[at-1] = before
	}
	axis[at] = value
}
