package search

import "slices"

// A result is what the step function said of an action, in every situation that agrees in what it read.
type result struct {
	risky, endsTurn bool
	// from and to are its stretch of Search.changes.
	from, to int32
}

// A change gives a dimension the value with a number.
type change struct{ axis, number int32 }

// refused is the index of the result of every step that is not legal, or not safe where it must be.
const refused = 0

// resultOf returns the index of an action's result in the situation. It runs the step function only
// if that would read something new.
func (s *Search) resultOf(action int32) (int32, error) {
	// The parts of a site are numbered within its set of sites.
	question := menuQuestion + 1 + action*(mostSites+1) + s.now.sites.id
	if i, ok := s.recall.find(question, s.now.numbers); ok {
		s.work += recallWork
		return i, nil
	}
	defer s.frame.Undo(0)
	i, err := int32(refused), s.try(&s.actions[action])
	if err == nil && !s.out.Refused() && (!s.query.Safe || !s.out.Risky()) {
		i, err = int32(len(s.results)), s.addResult()
	}
	if err != nil {
		return refused, err
	}
	s.recall.keep(question, s.now.numbers, s.now.read, i)
	return i, nil
}

// addResult notes what the frame and s.out hold after a step.
func (s *Search) addResult() (err error) {
	r := result{risky: s.out.Risky(), endsTurn: s.out.TurnEnded, from: int32(len(s.changes))}
	for i, pool := range s.order {
		if s.prices[i], err = s.scaled(pool, s.out.Price[pool]); err != nil {
			return err
		}
	}
	for axis := range s.dims {
		d := &s.dims[axis]
		// A value that was read is the same wherever this result is recalled.
		x, known := s.frame.Peek(d.v)
		if known && (x != d.values.all[s.now.numbers[axis]] || !s.now.isRead[axis]) {
			s.changes = push(s.changes, change{int32(axis), d.values.number(x)})
		}
	}
	r.to = int32(len(s.changes))
	s.results, s.resultPrices = push(s.results, r), push(s.resultPrices, s.prices...)
	s.bytes += 2 * (12 + 8*len(s.prices) + 8*int(r.to-r.from))
	return nil
}

// pricesOf returns a result's prices, by the rank of the pool.
func (s *Search) pricesOf(result int32) []int64 {
	return s.resultPrices[int(result)*len(s.prices):][:len(s.prices)]
}

// push appends, and doubles a full slice, which copies less than append's slower growth.
func push[T any](list []T, more ...T) []T {
	if len(list)+len(more) > cap(list) {
		list = slices.Grow(list, len(list)+len(more))
	}
	return append(list, more...)
}
