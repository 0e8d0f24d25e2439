package sim

import "slices"

// slab holds records by index and reuses the places of freed ones. A pointer
// into it is stale after add.
type slab[T any] struct {
	items []T
	free  []int32
}

func (s *slab[T]) add(item T) int32 {
	if len(s.free) == 0 {
		s.items = append(s.items, item)
		return int32(len(s.items) - 1)
	}
	id := s.free[len(s.free)-1]
	s.free = s.free[:len(s.free)-1]
	s.items[id] = item
	return id
}

func (s *slab[T]) remove(id int32) {
	var zero T
	s.items[id] = zero
	s.free = append(s.free, id)
}

func (s *slab[T]) live() int { return len(s.items) - len(s.free) }

func (s *slab[T]) clone() slab[T] { return slab[T]{slices.Clone(s.items), slices.Clone(s.free)} }
