package rules

// idleList holds the waiting workers from oldest to newest, as a circular
// linked list in a slice, so that any of them can leave in constant time.
// Worker w is at index w+1; index 0 joins the two ends.
type idleList struct {
	links []link
	size  int
}

type link struct {
	older, newer Worker
	waiting      bool
}

func (l *idleList) push(w Worker) {
	at := w + 1
	for int(at) >= len(l.links) {
		l.links = append(l.links, link{})
	}
	newest := l.links[0].older
	l.links[at] = link{older: newest, waiting: true}
	l.links[newest].newer = at
	l.links[0].older = at
	l.size++
}

func (l *idleList) remove(w Worker) bool {
	if !l.links[w+1].waiting {
		return false
	}
	l.unlink(w + 1)
	return true
}

func (l *idleList) popOldest() Worker { return l.unlink(l.links[0].newer) }

func (l *idleList) popNewest() Worker { return l.unlink(l.links[0].older) }

func (l *idleList) unlink(at Worker) Worker {
	self := &l.links[at]
	l.links[self.older].newer = self.newer
	l.links[self.newer].older = self.older
	self.waiting = false
	l.size--
	return at - 1
}
