package search

import "slices"

// mostNodes bounds a recall, at about 30 MB. Past it, the recall starts afresh.
const mostNodes = 1 << 20

// A recall remembers answers by what was read to find them. It is a decision tree for each
// question: a node asks for an axis of the situation, and branches on the number that is there.
type recall struct {
	nodes []node
	// branches leads to the roots, and along every branch but a node's first.
	branches map[branch]int32
}

// A node that asks for an axis below 0 has the answer ^asks. Any other leads, on the number first, to the next node.
type node struct{ asks, first int32 }

// A branch leaves a node on a number, or leads from root to the tree of a question.
type branch struct{ from, on int32 }

const root = -1

// find returns the answer to a question, if a situation that agrees in all that was read has had one.
func (r *recall) find(question int32, situation []int32) (answer int32, ok bool) {
	at, ok := r.branches[branch{root, question}]
	for ok {
		n := r.nodes[at]
		if n.asks < 0 {
			return ^n.asks, true
		}
		if on := situation[n.asks]; on == n.first {
			at++
		} else {
			at, ok = r.branches[branch{at, on}]
		}
	}
	return 0, false
}

// keep remembers an answer that find did not have, and that depends on no other axes than those
// read. It spoils that list.
func (r *recall) keep(question int32, situation, read []int32, answer int32) {
	if r.branches == nil || len(r.nodes) > mostNodes {
		r.nodes, r.branches = r.nodes[:0], map[branch]int32{}
	}
	last := branch{root, question}
	for at, ok := r.branches[last]; ok; {
		n := r.nodes[at]
		if i := slices.Index(read, n.asks); i >= 0 {
			read = slices.Delete(read, i, i+1)
		}
		if last = (branch{at, situation[n.asks]}); last.on == n.first {
			at++
		} else {
			at, ok = r.branches[last]
		}
	}
	r.branches[last] = int32(len(r.nodes))
	for _, axis := range read {
		r.nodes = push(r.nodes, node{axis, situation[axis]})
	}
	r.nodes = push(r.nodes, node{asks: ^answer})
}

// bytes is about how much memory the recall holds.
func (r *recall) bytes() int { return 8*cap(r.nodes) + 24*len(r.branches) }
