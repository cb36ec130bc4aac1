package transition

import "slices"

// mostNodes bounds a memo, at about 30 MB. Past it, the memo starts afresh.
const mostNodes = 1 << 20

// A memo remembers answers by what was read to find them. It is a decision tree for each
// question: a node asks for an axis of the situation, and branches on the number that is there.
type memo struct {
	nodes []node
	// branches leads to the roots, and along every branch but a node's first.
	branches branches
}

// A node that asks for an axis below 0 has the answer ^asks. Any other leads, on the number first, to the next node.
type node struct{ asks, first int32 }

// A branch leaves a node on a number, or from below 0 leads to the tree of a question.
type branch struct{ from, on int32 }

// A question is an action, whose surveys are numbered within some set.
type question struct{ action, surveys int32 }

func (q question) root() branch { return branch{^q.surveys, q.action} }

// find returns the answer to a question, if a situation that agrees in all that was read has had one.
func (m *memo) find(q question, situation []int32) (answer int32, ok bool) {
	at, ok := m.branches.get(q.root())
	for ok {
		n := m.nodes[at]
		if n.asks < 0 {
			return ^n.asks, true
		}
		if on := situation[n.asks]; on == n.first {
			at++
		} else {
			at, ok = m.branches.get(branch{at, on})
		}
	}
	return 0, false
}

// keep remembers an answer that find did not have, and that depends on no other axes than those
// read. It overwrites that list.
func (m *memo) keep(q question, situation, read []int32, answer int32) {
	if len(m.nodes) > mostNodes {
		m.nodes, m.branches = m.nodes[:0], branches{}
	}
	last := q.root()
	for at, ok := m.branches.get(last); ok; {
		n := m.nodes[at]
		if i := slices.Index(read, n.asks); i >= 0 {
			copy(read[1:], read[:i])
			read = read[1:]
		}
		if last = (branch{at, situation[n.asks]}); last.on == n.first {
			at++
		} else {
			at, ok = m.branches.get(last)
		}
	}
	m.branches.put(last, int32(len(m.nodes)))
	for _, axis := range read {
		m.nodes = push(m.nodes, node{axis, situation[axis]})
	}
	m.nodes = push(m.nodes, node{asks: ^answer})
}

// bytes is about how much memory the memo holds.
func (m *memo) bytes() int { return 8*cap(m.nodes) + 12*len(m.branches.slots) }

// branches is a hash table with open addressing. With Go's map, a search spends a tenth of its time here.
type branches struct {
	// slots are a power of 2 in number, and at most half are used.
	slots []slot
	used  int
}

// A slot has the node that a branch leads to, plus 1, or 0 if it is empty.
type slot struct {
	branch
	to int32
}

func (t *branches) slot(b branch) *slot {
	const golden = 0x9E3779B97F4A7C15
	mask := uint64(len(t.slots) - 1)
	for i := (uint64(uint32(b.from))<<32 | uint64(uint32(b.on))) * golden >> 40; ; i++ {
		if s := &t.slots[i&mask]; s.to == 0 || s.branch == b {
			return s
		}
	}
}

func (t *branches) get(b branch) (to int32, ok bool) {
	if t.used == 0 {
		return 0, false
	}
	to = t.slot(b).to
	return to - 1, to != 0
}

// put adds a branch that is not there.
func (t *branches) put(b branch, to int32) {
	if old := t.slots; 2*t.used >= len(old) {
		t.slots = make([]slot, max(2*len(old), 64))
		for _, s := range old {
			if s.to != 0 {
				*t.slot(s.branch) = s
			}
		}
	}
	*t.slot(b), t.used = slot{b, to + 1}, t.used+1
}
