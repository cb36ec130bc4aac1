package diff

import (
	"maps"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/cases"
)

// The bounds on sentences: how many picks a table keeps of each sort of case, and how many
// sentences one sort of difference may take before it is summed up in one.
const (
	mostCells = 1 << 20
	mostBoxes = 3
)

// A table holds the cases of one question. Each is a row of the picks that it read, and no two overlap.
type table struct {
	columns []*column
	index   map[*cases.Variable]int32
	same    []row
	sorts   []*sort
	// cells counts the picks kept of cases that are the same, and of those that differ.
	cells [2]int
}

// A column is the values that one variable took, each with those that it stands for.
type column struct {
	*cases.Variable
	alike [][]value.Value
	index map[value.Value]int32
}

// open reports whether the column's values are only a window on those that the variable can take.
func (c *column) open() bool {
	return c.Var().Type.Kind == value.Number && c.Var().Domain.Len() == 0 && c.Var().Role != ir.StepChoice
}

type cell struct{ column, value int32 }

type row []cell

// A difference is a case in which the sides disagree.
type difference struct {
	row
	seen  [2]outcome
	share float64
	// oddness grows with each pick that a plan would have to give.
	oddness int
}

// A sort is the differences that one sentence could describe.
type sort struct {
	likeness
	members []*difference
	// example is all the picks of the first, with those that let it show.
	example map[string][]value.Value
}

type likeness struct {
	direction string
	kinds     [2]kind
	reasons   [2]string
}

func likenessOf(seen [2]outcome, direction string) likeness {
	l := likeness{direction: direction}
	for side, o := range seen {
		if l.kinds[side] = o.kind; o.kind == refused {
			l.reasons[side] = o.why
		}
	}
	return l
}

func newTable() *table { return &table{index: map[*cases.Variable]int32{}} }

func (t *table) row(picks cases.Picks) row {
	r := make(row, len(picks))
	for i := range picks {
		p := &picks[i]
		at, known := t.index[p.Variable]
		if !known {
			at = int32(len(t.columns))
			t.index[p.Variable], t.columns = at, append(t.columns, &column{Variable: p.Variable, index: map[value.Value]int32{}})
		}
		c := t.columns[at]
		x, known := c.index[p.Value]
		if !known {
			x = int32(len(c.alike))
			c.index[p.Value], c.alike = x, append(c.alike, distinct([]value.Value{p.Value}, p.Alike()))
		}
		r[i] = cell{at, x}
	}
	return r
}

func (t *table) addSame(picks cases.Picks) {
	if t.cells[0] += len(picks); t.cells[0] <= mostCells {
		t.same = append(t.same, t.row(picks))
	}
}

// addDifferent adds a case whose first picks, up to depth, make the difference.
func (t *table) addDifferent(picks cases.Picks, depth int, seen [2]outcome, direction string) {
	like := likenessOf(seen, direction)
	i := slices.IndexFunc(t.sorts, func(s *sort) bool { return s.likeness == like })
	if t.cells[1] += depth; i < 0 {
		i, t.sorts = len(t.sorts), append(t.sorts, &sort{likeness: like, example: picks.Pins()})
	} else if t.cells[1] > mostCells {
		return
	}
	d := &difference{row: t.row(picks[:depth]), seen: seen, share: picks[:depth].Share()}
	for j := range picks {
		if p := &picks[j]; !p.Usual() {
			const unshared = 100
			d.oddness += 1 + unshared*count(slices.Contains(p.Sides, nil))
		}
	}
	t.sorts[i].members = append(t.sorts[i].members, d)
}

// A box is a condition: the values that it allows in each column, and nil where it allows any.
type box [][]bool

// meets reports whether some case of a row is in the box, and holds whether all are.
func (b box) meets(r row) bool {
	for _, c := range r {
		if b[c.column] != nil && !b[c.column][c.value] {
			return false
		}
	}
	return true
}

func (b box) holds(r row) bool {
	unread := 0
	for _, allows := range b {
		unread += count(allows != nil)
	}
	for _, c := range r {
		unread -= count(b[c.column] != nil)
	}
	return unread == 0 && b.meets(r)
}

// around returns the least box that holds some differences.
func (t *table) around(members []*difference) box {
	b, readers := make(box, len(t.columns)), make([]int, len(t.columns))
	for _, d := range members {
		for _, c := range d.row {
			if b[c.column] == nil {
				b[c.column] = make([]bool, len(t.columns[c.column].alike))
			}
			b[c.column][c.value] = true
			readers[c.column]++
		}
	}
	for i, n := range readers {
		if n < len(members) || !slices.Contains(b[i], false) {
			b[i] = nil
		}
	}
	return b
}

// widen drops each condition that it can without letting in one of the others, and loosens the rest.
func (t *table) widen(b box, others []row) box {
	for i, allows := range slices.Backward(b) {
		if b[i] = nil; allows != nil && slices.ContainsFunc(others, b.meets) {
			b[i] = allows
		}
	}
	for i, allows := range b {
		if allows == nil {
			continue
		}
		b[i], allows = nil, slices.Repeat([]bool{true}, len(allows))
		for _, r := range others {
			if at := slices.IndexFunc(r, func(c cell) bool { return int(c.column) == i }); at >= 0 && b.meets(r) {
				allows[r[at].value] = false
			}
		}
		b[i] = allows
	}
	return b
}

// A group is the differences of one sentence.
type group struct {
	*table
	*sort
	members []*difference
	box     box
	// rough marks a box that may hold other cases too, and vague the columns that then decide.
	rough bool
	vague []int32
	// cut marks a group whose cases were not all seen.
	cut bool
}

// plainest returns the member that needs the least said.
func plainest(members []*difference) *difference {
	return slices.MinFunc(members, func(a, b *difference) int { return a.oddness - b.oddness })
}

// groups covers each sort of difference with a few boxes that hold no other case. A case that was
// left out of the table, since its difference cannot show, may fall on either side.
func (t *table) groups(sampled bool) (all []*group) {
	cut := sampled || t.cells[0] > mostCells || t.cells[1] > mostCells
	for _, s := range t.sorts {
		others := slices.Clone(t.same)
		for _, other := range filtered(t.sorts, func(other *sort) bool { return other != s }) {
			others = append(others, mapped(other.members, func(d *difference) row { return d.row })...)
		}
		for _, g := range t.cover(s, others) {
			g.cut = cut
			all = append(all, g.split()...)
		}
	}
	return all
}

func (t *table) cover(s *sort, others []row) (groups []*group) {
	for rest := s.members; len(rest) > 0; {
		if len(groups) == mostBoxes {
			return []*group{t.roughly(s, groups[0].box, others)}
		}
		seed := plainest(rest)
		b := t.widen(t.around([]*difference{seed}), others)
		groups = append(groups, &group{table: t, sort: s, box: b, members: filtered(rest, func(d *difference) bool { return d == seed || b.holds(d.row) })})
		rest = filtered(rest, func(d *difference) bool { return d != seed && !b.holds(d.row) })
	}
	return groups
}

// roughly sums a sort up by what all its cases have in common. One exact box of it shows which
// other variables decide.
func (t *table) roughly(s *sort, exact box, others []row) *group {
	g := &group{table: t, sort: s, members: s.members, box: t.around(s.members)}
	if g.rough = slices.ContainsFunc(others, g.box.meets); !g.rough {
		g.box = t.widen(g.box, others)
		return g
	}
	for i, allows := range g.box {
		narrower := exact[i] != nil && allows == nil
		for x := range allows {
			narrower = narrower || exact[i] != nil && allows[x] && !exact[i][x]
		}
		if narrower {
			g.vague = append(g.vague, int32(i))
		}
		if exact[i] == nil || narrower && t.columns[i].Var().Type.Kind == value.Number {
			g.box[i] = nil
		}
	}
	return g
}

// split parts a group by one variable, if that gives each part a simple thing to say.
func (g *group) split() []*group {
	if g.rough || steady(g.members) != unsteady {
		return []*group{g}
	}
	for i, c := range g.columns {
		most := 2 * mostBoxes
		if c.open() {
			continue
		} else if c.Var().Type.Kind == value.Number {
			most = 2
		}
		parts := map[int32][]*difference{}
		for _, d := range g.members {
			x := int32(-1)
			if at := slices.IndexFunc(d.row, func(c cell) bool { return int(c.column) == i }); at >= 0 {
				x = d.row[at].value
			}
			if parts[x] = append(parts[x], d); len(parts) > most {
				break
			}
		}
		values := slices.Sorted(maps.Keys(parts))
		if len(parts) > most || values[0] < 0 || slices.ContainsFunc(values, func(x int32) bool { return steady(parts[x]) == unsteady }) {
			continue
		}
		return mapped(values, func(x int32) *group {
			part := *g
			part.members, part.box = parts[x], slices.Clone(g.box)
			part.box[i] = make([]bool, len(c.alike))
			part.box[i][x] = true
			return &part
		})
	}
	return []*group{g}
}

// only returns the values that a box allows, for a walk.
func (t *table) only(b box) map[string][]value.Value {
	only := map[string][]value.Value{}
	for i, allows := range b {
		for x, allowed := range allows {
			if c := t.columns[i]; allowed {
				only[c.Name] = append(only[c.Name], c.alike[x]...)
			}
		}
	}
	return only
}
