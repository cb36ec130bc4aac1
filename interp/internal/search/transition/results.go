package transition

import "slices"

// results holds what the step function has said.
type results struct {
	scorer Scorer
	memo   memo
	all    []result
	// amounts has a row for each result, by rank.
	amounts []int64
	changes []change
	row     []int64
	rolls   rolls
}

// A result is what an action does in every situation that agrees in what it read.
type result struct {
	risky, endsTurn, unfit bool
	// rolls is the number of its checks' rolls.
	rolls int32
	// from and to are its stretch of the changes.
	from, to int32
}

// A change gives a dimension the value with a number.
type change struct{ axis, number int32 }

// The indexes of the results of every step that is not legal, and of every one that the scorer objects to.
const (
	refused = iota
	objected
)

// resultOf returns the index of an action's result in the stepper's situation. It runs the step
// function only if that would read something new.
func (c *Cache) resultOf(action int32) (int32, error) {
	const memoWork, stepWork = 4, 20
	rs, s := &c.results, &c.stepper
	q := question{action, s.step.Surveys.ID}
	c.meter.Work += len(s.numbers) / 64
	if i, ok := rs.memo.find(q, s.numbers); ok {
		c.meter.Work += memoWork
		return i, nil
	}
	c.meter.Work += stepWork
	defer s.frame.Undo(0)
	i, err := int32(refused), s.try(&c.actions[action])
	if err == nil && !s.out.Refused() {
		i = objected
		if reason, _ := rs.scorer.Objects(s.out); reason == "" {
			i, err = int32(len(rs.all)), c.addResult()
		}
	}
	if err != nil {
		return refused, err
	}
	rs.memo.keep(q, s.numbers, s.read, i)
	return i, nil
}

// addResult notes the step that the stepper has just taken.
func (c *Cache) addResult() error {
	rs, s := &c.results, &c.stepper
	rs.row = rs.row[:0]
	for rank := range c.Ranks() {
		x, err := rs.scorer.Amount(s.out, rank)
		if err != nil {
			return err
		}
		amount, err := c.scaled(rank, x)
		if err != nil {
			return err
		}
		rs.row = append(rs.row, amount)
	}
	r := result{risky: s.out.Risky(), endsTurn: s.out.TurnEnded, unfit: s.unfit, rolls: rs.rolls.number(s.out), from: int32(len(rs.changes))}
	rs.changes = s.appendChanges(rs.changes)
	r.to = int32(len(rs.changes))
	rs.all, rs.amounts = push(rs.all, r), push(rs.amounts, rs.row...)
	c.meter.Bytes += 2 * (16 + 32*len(s.out.Checks) + 8*len(rs.row) + 8*int(r.to-r.from))
	return nil
}

// mostNodes bounds a memo, at about 30 MB. Past it, the memo starts afresh.
const mostNodes = 1 << 20

// A memo remembers answers by what was read to find them. It is a decision tree for each
// question: a node asks for an axis of the situation, and branches on the number that is there.
type memo struct {
	nodes []node
	// branches leads to the roots, and along every branch but a node's first.
	branches map[branch]int32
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
	at, ok := m.branches[q.root()]
	for ok {
		n := m.nodes[at]
		if n.asks < 0 {
			return ^n.asks, true
		}
		if on := situation[n.asks]; on == n.first {
			at++
		} else {
			at, ok = m.branches[branch{at, on}]
		}
	}
	return 0, false
}

// keep remembers an answer that find did not have, and that depends on no other axes than those
// read. It overwrites that list.
func (m *memo) keep(q question, situation, read []int32, answer int32) {
	if m.branches == nil || len(m.nodes) > mostNodes {
		m.nodes, m.branches = m.nodes[:0], map[branch]int32{}
	}
	last := q.root()
	for at, ok := m.branches[last]; ok; {
		n := m.nodes[at]
		if i := slices.Index(read, n.asks); i >= 0 {
			copy(read[1:], read[:i])
			read = read[1:]
		}
		if last = (branch{at, situation[n.asks]}); last.on == n.first {
			at++
		} else {
			at, ok = m.branches[last]
		}
	}
	m.branches[last] = int32(len(m.nodes))
	for _, axis := range read {
		m.nodes = push(m.nodes, node{axis, situation[axis]})
	}
	m.nodes = push(m.nodes, node{asks: ^answer})
}

// bytes is about how much memory the memo holds.
func (m *memo) bytes() int { return 8*cap(m.nodes) + 24*len(m.branches) }

// push appends, and doubles a full slice, which copies less than append's slower growth.
func push[T any](list []T, more ...T) []T {
	if len(list)+len(more) > cap(list) {
		list = slices.Grow(list, len(list)+len(more))
	}
	return append(list, more...)
}
