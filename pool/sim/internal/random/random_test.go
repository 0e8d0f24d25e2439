package random

import (
	"math"
	"testing"
)

func TestNegativeLogAgreesWithMath(t *testing.T) {
	s := New(1)
	for i := range 100_000 {
		x := s.Uint64()>>(i%64) | 1
		if got, want := negativeLog(x), -math.Log(float64(x)/0x1p64); math.Abs(got-want) > 1e-10 {
			t.Fatalf("negativeLog(%d) = %v, want %v", x, got, want)
		}
	}
}

func TestNearKeysGiveUncorrelatedStreams(t *testing.T) {
	const draws = 100_000
	var product float64
	for seed := range int64(draws) {
		a, b := New(seed, 1), New(seed, 2)
		product += (a.Exponential() - 1) * (b.Exponential() - 1)
	}
	if correlation := product / draws; math.Abs(correlation) > 0.01 {
		t.Fatalf("correlation is %v", correlation)
	}
}
