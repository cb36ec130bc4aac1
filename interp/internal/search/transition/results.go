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

// push appends, and doubles a full slice, which copies less than append's slower growth.
func push[T any](list []T, more ...T) []T {
	if len(list)+len(more) > cap(list) {
		list = slices.Grow(list, len(list)+len(more))
	}
	return append(list, more...)
}
