package search

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/ground"
)

// A menu is the steps that a mode does not rule out. Modes share it if they agree in what decided that.
type menu struct {
	arcs   []arc
	tables int32
	// ways has the arcs laid out for the inner loop, by the parity of the cell.
	ways [2][]way
}

// An arc is all that a mode can do along one shape.
type arc struct {
	shape *shape
	view  *view
	// table is which of a mode's tables has the outcomes. Arcs that no rule tells apart share one.
	table   int32
	actions []int32
}

// menuQuestion is the one under which menus are recalled.
const menuQuestion = 0

// findMenu gives a mode its menu, with empty tables.
func (s *Search) findMenu(id int32) error {
	s.load(id)
	i, ok := s.recall.find(menuQuestion, s.now.numbers)
	if !ok {
		s.now.watchReads()
		arcs, err := s.listArcs()
		if err == nil {
			err = s.attachViews(arcs)
		}
		if err != nil {
			return err
		}
		i, s.menus = int32(len(s.menus)), append(s.menus, &menu{arcs, s.shareTables(arcs), s.listWays(arcs)})
		s.recall.keep(menuQuestion, s.now.numbers, s.now.read, i)
	}
	m := s.modes[id]
	m.menu, m.bySite = s.menus[i], make([][]int32, s.menus[i].tables)
	s.bytes += 24 * len(m.bySite)
	return nil
}

// forbidden reports whether a forbid holds whatever the open facts are. The step function would
// then refuse at every site, since a forbid that holds beats the errors of the others.
func (s *Search) forbidden(move *ir.Move, sh *shape) bool {
	defer s.frame.Undo(s.frame.Mark())
	s.now.shape = sh
	s.out.Clear()
	_ = s.frame.Forbid(s.frame.M.OnMove[move.Index], s.out)
	return s.out.Refused()
}

// listArcs sorts the actions that the loaded mode does not rule out by the shapes in their range.
func (s *Search) listArcs() ([]arc, error) {
	inPlace, err := s.shape(bend{})
	arcs := []arc{{shape: inPlace, actions: []int32{endOfPhase}}}
	position := map[*shape]int{inPlace: 0}
	for i := 1; i < len(s.actions) && err == nil; i++ {
		a := &s.actions[i]
		s.choose(a)
		s.frame.Enter(a.move)
		if !s.forbidden(a.move, nil) && !s.tooDear(a) {
			err = s.shapesOf(a.move, func(sh *shape) error {
				if s.forbidden(a.move, sh) {
					return s.watch()
				}
				if _, ok := position[sh]; !ok {
					position[sh], arcs = len(arcs), append(arcs, arc{shape: sh})
				}
				arcs[position[sh]].actions = append(arcs[position[sh]].actions, int32(i))
				s.bytes += 80
				return s.watch()
			})
		}
		s.frame.Leave()
		s.frame.Undo(0)
		if err != nil {
			s.failed = a
		}
	}
	// Steps that go somewhere come first, so that of equal routes the one that moves early is found first.
	return slices.Concat(arcs[1:], arcs[:1]), err
}

func (s *Search) attachViews(arcs []arc) error {
	for i, a := range arcs {
		var n needs
		for _, action := range a.actions {
			n |= s.actions[action].needs
		}
		sites, err := s.sitesFor(n)
		if err != nil {
			return err
		}
		v := sites.view(a.shape)
		if v.id == 0 {
			s.views++
			v.id = s.views
		}
		arcs[i].view = v
	}
	return nil
}

// shareTables gives each arc a table, and counts those. Arcs that differ only in a direction that no
// action reads get the same one.
func (s *Search) shareTables(arcs []arc) (tables int32) {
	first := map[ground.Line]*arc{}
	for i := range arcs {
		a := &arcs[i]
		line := a.shape.line
		line.Direction, line.Diagonal = value.Value{}, line.Diagonal && s.diagonals
		steers := slices.ContainsFunc(a.actions, func(i int32) bool { return s.actions[i].steers })
		if twin := first[line]; twin != nil && slices.Equal(twin.actions, a.actions) {
			a.table = twin.table
			continue
		}
		if a.table, tables = tables, tables+1; !steers {
			first[line] = a
		}
	}
	return tables
}
