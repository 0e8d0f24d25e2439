package histogram

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

func TestPercentilesAreWithinOnePercent(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		var h Histogram
		times := make([]time.Duration, 1+random.IntN(300))
		for i := range times {
			times[i] = time.Duration(random.Int64N(1 << random.IntN(62)))
			h.Add(times[i])
		}
		slices.Sort(times)
		for _, p := range []int{50, 90, 99, 100} {
			got, want := h.Percentile(float64(p)), times[(p*len(times)+99)/100-1]
			if math.Abs(float64(got-want)) > 0.01*float64(want) {
				t.Fatalf("p%d is %v, not %v", p, got, want)
			}
		}
	}
}

func TestAnEmptyHistogramReadsZero(t *testing.T) {
	var h Histogram
	if h.Percentile(99) != 0 || h.Mean() != 0 || h.Max() != 0 {
		t.Fatal(h.Percentile(99), h.Mean(), h.Max())
	}
}
