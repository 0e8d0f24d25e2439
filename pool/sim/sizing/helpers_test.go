package sizing

import (
	"fmt"
	"math"
	"testing"

	"github.com/poolscope/poolscope/pool/sim"
)

const exponential = `"duration": {"dist": "exponential", "mean": "80ms"}`

func open(t *testing.T, load, target, pool string) *Study {
	t.Helper()
	s, err := New(fmt.Sprintf(`{"load": {%s}, "target": {%s}, "pool": {%s}}`, load, target, pool))
	if err != nil {
		t.Fatal(err)
	}
	s.spec.Tasks = 5000 // under the least that a user may ask for, to keep the tests quick
	return s
}

func (s *Study) do(job Job) { s.Record(job, s.Start(job).Advance(sim.NoBudget)) }

// once judges the study's pool on one seed.
func (s *Study) once() *Verdict { return s.try(Job{Tasks: 50_000}) }

func (s *Study) try(job Job) *Verdict {
	return s.verdictOn([]*Sample{s.Start(job).Advance(sim.NoBudget)})
}

// advice does only the most urgent jobs, which leaves the map undone.
func (s *Study) advice() *Advice {
	for {
		sweep := s.Sweep()
		if sweep.Advice != nil {
			return sweep.Advice
		}
		s.do(sweep.Jobs[0])
	}
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func near[T ~float64](t *testing.T, what string, got T, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(float64(got)-want) <= tolerance*want) {
		t.Errorf("%s is %.5g, want about %.5g", what, float64(got), want)
	}
}
