// Package ring provides a first-in, first-out queue that does not allocate
// once it has grown to its working size.
package ring

import "slices"

const (
	smallest = 8
	// A buffer this small is not worth giving back.
	trimAbove = 4096
)

// Ring is a growable circular buffer. Its zero value is empty.
type Ring[T any] struct {
	items []T // the length is a power of two
	head  int
	size  int
}

// Len returns the number of items.
func (r *Ring[T]) Len() int { return r.size }

// At returns the item i places behind the front.
func (r *Ring[T]) At(i int) T { return r.items[(r.head+i)&(len(r.items)-1)] }

// Push adds an item at the back.
func (r *Ring[T]) Push(item T) {
	if r.size == len(r.items) {
		r.resize(max(smallest, 2*r.size))
	}
	r.items[(r.head+r.size)&(len(r.items)-1)] = item
	r.size++
}

// Pop removes the front item, which must exist.
func (r *Ring[T]) Pop() T {
	var zero T
	item := r.items[r.head]
	r.items[r.head] = zero
	r.head = (r.head + 1) & (len(r.items) - 1)
	r.size--
	return item
}

// Clone returns a copy that shares no memory with r.
func (r *Ring[T]) Clone() Ring[T] {
	return Ring[T]{slices.Clone(r.items), r.head, r.size}
}

// Trim shrinks a large buffer that is mostly empty.
func (r *Ring[T]) Trim() {
	length := len(r.items)
	for length > trimAbove && r.size < length/4 {
		length /= 2
	}
	if length < len(r.items) {
		r.resize(length)
	}
}

func (r *Ring[T]) resize(length int) {
	items := make([]T, length)
	n := copy(items[:r.size], r.items[r.head:])
	copy(items[n:r.size], r.items)
	r.items, r.head = items, 0
}
