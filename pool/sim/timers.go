package sim

import (
	"slices"
	"time"
)

// runnerBits is wide enough for every runner that the limits allow.
const runnerBits = 20

// timer wakes a runner. Of those due together, the one set first goes first.
type timer struct {
	at time.Duration
	// order is the step that set the timer, with the runner in its low bits.
	order int64
}

func newTimer(at time.Duration, step int64, runner int32) timer {
	return timer{at, step<<runnerBits | int64(runner)}
}

func (t timer) runner() int32 { return int32(t.order & (1<<runnerBits - 1)) }

func (t timer) before(other timer) bool { return t.lead(other) < 0 }

// lead is negative if t goes before other. It has no branch, because a branch
// in Go's WebAssembly costs as much as a dozen sums.
func (t timer) lead(other timer) int64 { return int64(t.at-other.at) + (t.order-other.order)>>63 }

// timerHeap is a binary heap, earliest first. It is written out because
// container/heap's interface calls would double the cost of a task.
type timerHeap []timer

func (h *timerHeap) push(t timer) {
	*h = append(*h, t)
	h.lift(len(*h)-1, t)
}

// lift puts t into the gap at index at, or as far above it as t belongs.
func (h timerHeap) lift(at int, t timer) {
	for at > 0 && t.before(h[(at-1)>>1]) {
		h[at] = h[(at-1)>>1]
		at = (at - 1) >> 1
	}
	h[at] = t
}

// pop sinks the gap to the bottom and lifts the last timer from there, which
// takes half the comparisons of sinking that timer from the top.
func (h *timerHeap) pop() timer {
	heap := *h
	first, last := heap[0], len(heap)-1
	at := 0
	for child := 1; child < last; child = 2*at + 1 {
		child -= int(heap[child+1].lead(heap[child]) >> 63)
		heap[at] = heap[child]
		at = child
	}
	heap.lift(at, heap[last])
	*h = heap[:last]
	return first
}

// cancel removes the timers that match.
func (h *timerHeap) cancel(match func(timer) bool) {
	*h = slices.DeleteFunc(*h, match)
	timers := *h
	for at, t := range timers {
		timers.lift(at, t)
	}
}
