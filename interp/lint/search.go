package lint

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/notation"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/cases"
	"github.com/rulec/rulec/interp/internal/step"
)

// A search looks for a plan from a declared start to a position like that of a wanted case. It
// tells positions apart by the state that matters to the case, and goes on from the nearest first.
// It may miss a plan, but what it finds is legal.
type search struct {
	*pass
	wanted cases.Picks
	// matters is the state that tells positions apart, and counts is whether amounts spent do too.
	matters []*ir.Var
	counts  bool
	// free keeps to moves that cost nothing and call for nothing, on level ground.
	free bool
	// seen holds the least that had been spent on coming to each position. One that is come to for
	// less is gone on from again, since the rest of its turn may lead further.
	seen map[string]float64
	o    *step.Outcome
}

// newSearch works out what matters to a focus: the state that it reads, and the state that is read
// by whatever changes or guards that.
func (p *pass) newSearch(focus *cases.Focus) *search {
	m := p.m
	s := &search{pass: p, o: m.NewOutcome(false)}
	matters := map[*ir.Var]bool{}
	take := func(focus *cases.Focus) {
		for _, v := range p.reads(focus) {
			s.counts = s.counts || v.Role == ir.Ledger && v != m.Builtin.Phase
			matters[v] = v.Role == ir.State
		}
		for _, c := range focus.Clauses {
			matters[c.State] = c.State != nil
		}
	}
	take(focus)
	all := append(slices.Clone(m.OnMove), m.AfterPhase, m.AfterTurn)
	for before := -1; before != len(matters) && !p.exhausted(); {
		before = len(matters)
		for _, clauses := range all {
			p.work += 1 + len(clauses.Changes)
			changes := slices.DeleteFunc(slices.Clone(clauses.Changes), func(c *ir.Clause) bool { return !matters[c.State] })
			if (len(changes) > 0 || s.counts) && !p.exhausted() {
				take(&cases.Focus{Clauses: append(changes, clauses.Forbids...)})
			}
		}
	}
	s.matters = slices.DeleteFunc(slices.Clone(m.Vars), func(v *ir.Var) bool { return !matters[v] })
	return s
}

// A node is a position that has yet to be gone on from, and how far it is from the wanted one.
type node struct {
	*position
	far float64
}

// run calls arrive on each position that it comes to, until that returns true.
func (s *search) run(start *position, arrive func(*position) bool) bool {
	s.seen = map[string]float64{}
	acts := []act{{word: notation.End}}
	if len(s.m.Phases) > 1 || s.m.Phases[0].Times != nil {
		acts = append(acts, act{word: notation.Next})
	}
	for i, move := range s.m.Chosen() {
		acts = slices.Insert(acts, i, moveAct(move))
	}
	nodes, limit := []node{{position: start}}, s.spent()+searchWork
	for len(nodes) > 0 && s.spent() < limit && !s.exhausted() {
		at := nodes[0]
		if nodes = nodes[1:]; arrive(at.position) {
			return true
		}
		for _, a := range acts {
			if s.spent() >= limit {
				break
			}
			for _, next := range s.after(at.position, a) {
				i, _ := slices.BinarySearchFunc(nodes, next, func(old, next node) int {
					if old.far <= next.far {
						return -1
					}
					return 1
				})
				nodes = slices.Insert(nodes, i, next)
			}
		}
	}
	return false
}

// after returns the new positions that one more step can lead to.
func (s *search) after(at *position, a act) (nodes []node) {
	if a.move == nil {
		s.each(at.ask(a, nil, stepWork, nil), func(f *step.Frame, c *cases.Case) bool {
			nodes = append(nodes, s.take(at, a, f, nil, c)...)
			return true
		})
		return nodes
	}
	// Only the cases that differ in what matters are played in full.
	clauses := s.m.OnMove[a.move.Index]
	changes := slices.DeleteFunc(slices.Clone(clauses.Changes), func(c *ir.Clause) bool { return !slices.Contains(s.matters, c.State) })
	if s.work += len(clauses.Changes) * (1 + len(s.matters)/8); len(changes) == 0 && !s.counts && !s.free {
		return nil
	}
	focus := &cases.Focus{Clauses: slices.Concat(changes, clauses.Forbids)}
	if s.counts {
		focus.Clauses = append(focus.Clauses, priceClauses(clauses)...)
	}
	const mostTries = 4
	tries := map[string]int{}
	s.each(at.ask(a, focus, stepWork, s.pins()), func(f *step.Frame, c *cases.Case) bool {
		at.restore(f)
		outcome, ok := s.predict(f, clauses, changes)
		if !ok || tries[outcome] >= mostTries || !a.allowed(f, s.o) {
			return true
		}
		tries[outcome]++
		if found, legal := s.complete(at, a, c.Picks()); legal {
			nodes, tries[outcome] = append(nodes, found...), mostTries
		}
		const mostNodes = 24
		return len(nodes) < mostNodes
	})
	return nodes
}

func (s *search) pins() map[string][]value.Value {
	if s.free {
		return levelGround(s.subject)
	}
	return nil
}

// predict sums up what a move would do to what matters.
func (s *search) predict(f *step.Frame, clauses *step.Clauses, changes []*ir.Clause) (string, bool) {
	var key strings.Builder
	changed, err := f.Changes(changes)
	for _, c := range changed {
		key.WriteString(c.Var.Name + "=" + c.Value.String() + " ")
	}
	for i := 0; i < len(s.m.Pools) && s.counts && err == nil; i++ {
		var price value.Value
		s.o.Clear()
		price, err = f.Price(clauses, s.m.Pools[i], s.o)
		key.WriteString(price.String() + " ")
	}
	f.Work += key.Len()
	return key.String(), err == nil
}

// complete plays a step that has these picks, and whatever else makes it legal.
func (s *search) complete(at *position, a act, picks cases.Picks) (nodes []node, legal bool) {
	pins := picks.Pins()
	maps.Copy(pins, s.pins())
	s.each(at.ask(a, nil, stepWork/4, pins), func(f *step.Frame, c *cases.Case) bool {
		nodes = s.take(at, a, f, picks, c)
		legal = nodes != nil
		return !legal
	})
	return nodes, legal
}

// take plays a step in one case. It returns nil if the step is not legal, and no nodes if it comes
// to nothing new. Far from the wanted position, it also repeats the step for as long as that helps.
func (s *search) take(at *position, a act, f *step.Frame, earlier cases.Picks, c *cases.Case) []node {
	legal := func() bool {
		return a.play(f, s.o) == nil && !s.o.Refused() && c.Real() && (!s.free || isFree(s.o))
	}
	if at.restore(f); !legal() {
		return nil
	}
	nodes := []node{}
	note := func(repeats int) {
		key, far := s.locate(f)
		spent := spentSoFar(f)
		if least, known := s.seen[key]; !known || spent < least {
			s.seen[key] = spent
			next := at.then(a, f, earlier, c.Picks())
			if next.repeats, next.endedTurn = repeats, a.move == nil && s.o.TurnEnded; next.endedTurn {
				next.choices = nil
			}
			nodes = append(nodes, node{next, far})
		}
	}
	note(1)
	const near, mostRepeats = 8, 5000
	_, far := s.locate(f)
	repeats := 1
	for ; far > near && repeats < mostRepeats && len(nodes) > 0 && a.word != notation.Next; repeats++ {
		mark, before := f.Mark(), far
		ok := legal()
		if _, far = s.locate(f); !ok || far >= before {
			f.Undo(mark)
			s.o.TurnEnded = a.move == nil
			break
		}
	}
	if repeats > 1 {
		note(repeats)
	}
	return nodes
}

// locate returns what tells the frame's position from others, and how far it is from the wanted one.
func (s *search) locate(f *step.Frame) (key string, far float64) {
	var b strings.Builder
	write := func(v *ir.Var) {
		x, _ := f.Get(v)
		b.WriteString(x.String() + " ")
	}
	for _, v := range s.matters {
		write(v)
	}
	write(s.m.Builtin.Phase)
	write(s.m.Nth)
	for _, pool := range s.m.Pools {
		if spent, _ := f.Get(pool.Spent); s.counts {
			write(pool.Spent)
			write(pool.SpentInPhase)
			if owed := s.m.Owed[pool.Index]; owed != nil {
				write(owed)
			}
		} else if value.Sign(spent) > 0 {
			b.WriteString(pool.Name + " ")
		}
	}
	for _, p := range s.wanted {
		if !carried(p.Variable) {
			continue
		}
		switch x, _ := f.Get(p.Var()); {
		case value.KindOf(x) == value.Number && p.Var() != s.m.Builtin.Facing:
			far += math.Abs(x.Float64() - p.Value.Float64())
		case x != p.Value:
			far++
		}
	}
	f.Work += b.Len()
	return b.String(), far
}

func spentSoFar(f *step.Frame) (sum float64) {
	for _, pool := range f.M.Pools {
		spent, _ := f.Get(pool.Spent)
		sum += spent.Float64()
	}
	return sum
}

func priceClauses(clauses *step.Clauses) []*ir.Clause {
	var all []*ir.Clause
	for _, pool := range clauses.Pools {
		all = append(all, poolPrice(pool)...)
	}
	return all
}

func poolPrice(c step.PoolClauses) []*ir.Clause {
	return slices.Concat(c.Costs, c.Multipliers, c.Fees, c.Shapes)
}
