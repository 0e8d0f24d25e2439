// Package histogram summarises any number of times in bounded memory.
package histogram

import (
	"math"
	"math/bits"
	"slices"
	"time"
)

// Each doubling of a time is cut into 128 buckets, so any two times in a
// bucket are within 0.8% of each other.
const subBits = 7

// Histogram counts times that are not negative. Its zero value is empty.
type Histogram struct {
	buckets []int64
	count   int64
	sum     float64
	max     time.Duration
}

func bucketOf(t time.Duration) int {
	shift := uint(bits.Len64(uint64(t)>>subBits|1)-1) & 63
	return int(shift<<subBits) + int(t>>shift)
}

func middleOf(bucket int) time.Duration {
	shift := max(0, bucket>>subBits-1)
	return time.Duration(bucket-shift<<subBits)<<shift + 1<<shift/2
}

// Add counts one time.
func (h *Histogram) Add(t time.Duration) {
	bucket := bucketOf(t)
	if t >= h.max {
		h.raiseMax(t, bucket)
	}
	h.buckets[bucket]++
	h.count++
	h.sum += float64(t)
}

func (h *Histogram) raiseMax(t time.Duration, bucket int) {
	h.max = t
	if bucket >= len(h.buckets) {
		h.buckets = append(h.buckets, make([]int64, bucket+1-len(h.buckets))...)
	}
}

// Count returns how many times were added.
func (h *Histogram) Count() int64 { return h.count }

// Max returns the longest time, exactly.
func (h *Histogram) Max() time.Duration { return h.max }

// Mean returns the mean time, or 0 if there is none.
func (h *Histogram) Mean() time.Duration { return time.Duration(h.sum / float64(max(1, h.count))) }

// Percentile returns the shortest time that p percent of all do not exceed, or 0 if there is none.
func (h *Histogram) Percentile(p float64) time.Duration {
	return h.Ranked(int64(math.Ceil(p * float64(h.count) / 100)))
}

// Ranked returns the time that is rank-th from the shortest, or 0 if there is none.
func (h *Histogram) Ranked(rank int64) time.Duration {
	for bucket, n := range h.buckets[:max(0, len(h.buckets)-1)] {
		if rank -= n; rank <= 0 {
			return middleOf(bucket)
		}
	}
	return h.max
}

// Bytes returns the memory that the histogram holds.
func (h *Histogram) Bytes() int { return 8 * len(h.buckets) }

// Clone returns a copy that shares no memory with h.
func (h *Histogram) Clone() Histogram {
	clone := *h
	clone.buckets = slices.Clone(h.buckets)
	return clone
}

// Summary is a histogram in few numbers, to be sent elsewhere. The shortest
// quarter of its times count as the longest of them.
type Summary struct {
	First  int
	Counts []int64
	Max    time.Duration
}

// Summary returns one that shares no memory with h.
func (h *Histogram) Summary() Summary {
	if h.count == 0 {
		return Summary{}
	}
	first := bucketOf(h.Percentile(25))
	counts := slices.Clone(h.buckets[first:])
	for _, n := range h.buckets[:first] {
		counts[0] += n
	}
	return Summary{first, counts, h.max}
}

// AddSummary counts all the times of a summary, except in the mean.
func (h *Histogram) AddSummary(s Summary) {
	if s.Max >= h.max {
		h.raiseMax(s.Max, bucketOf(s.Max))
	}
	for i, n := range s.Counts {
		h.buckets[s.First+i] += n
		h.count += n
	}
}
