package diff

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/cases"
)

// The bounds on sentences: how many picks a table keeps of each class of case, and how many
// sentences one class of difference may take before it is summed up in one.
const (
	mostCells = 1 << 20
	mostBoxes = 3
)

// A table holds the cases of one question. Each is a row of the picks that it read, and no two overlap.
type table struct {
	columns []*column
	index   map[*cases.Variable]int32
	same    []row
	classes []*class
	// cells counts the picks kept of cases that are the same, and of those that differ.
	cells [2]int
}

// A column is the values that one variable took, each with those that it stands for.
type column struct {
	*cases.Variable
	alike [][]value.Value
	index map[value.Value]int32
	// quoted marks a column that is no variable, but a condition in the rules' own words.
	quoted bool
	// key marks a variable that picks among edited lines, as the terrain does among their costs.
	key bool
	// partial marks one whose window may have missed values that act otherwise, and uneven one that the
	// rules round, divide with a remainder or raise to a power.
	partial, uneven bool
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
	// wordiness grows with each pick that a plan would have to give.
	wordiness int
}

// A class is the differences that one sentence could describe.
type class struct {
	likeness
	members []*difference
	// first is all the picks of its first case, with those that let it show.
	first map[string][]value.Value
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

func (t *table) row(picks cases.Picks, met []truth) row {
	r := make(row, 0, len(picks)+len(met))
	for i := range picks {
		r = append(r, t.cell(picks[i].Variable, picks[i].Value, picks[i].Alike))
	}
	for _, condition := range met {
		c := t.cell(condition.quoted, value.Bool(condition.holds), func() []value.Value { return nil })
		if t.columns[c.column].quoted = true; !slices.Contains(r, c) {
			r = append(r, c)
		}
	}
	return r
}

func (t *table) cell(v *cases.Variable, x value.Value, alike func() []value.Value) cell {
	at, known := t.index[v]
	if !known {
		at = int32(len(t.columns))
		t.index[v], t.columns = at, append(t.columns, &column{Variable: v, index: map[value.Value]int32{}})
	}
	c := t.columns[at]
	nth, known := c.index[x]
	if !known {
		nth = int32(len(c.alike))
		c.index[x], c.alike = nth, append(c.alike, distinct([]value.Value{x}, alike()))
	}
	return cell{at, nth}
}

func (t *table) addSame(picks cases.Picks, met []truth) {
	if t.cells[0] += len(picks); t.cells[0] <= mostCells {
		t.same = append(t.same, t.row(picks, met))
	}
}

// addDifferent adds a case whose first picks, up to depth, make the difference.
func (t *table) addDifferent(picks cases.Picks, depth int, met []truth, seen [2]outcome, direction string) {
	like := likenessOf(seen, direction)
	i := slices.IndexFunc(t.classes, func(s *class) bool { return s.likeness == like })
	if t.cells[1] += depth; i < 0 {
		i, t.classes = len(t.classes), append(t.classes, &class{likeness: like, first: picks.Pins()})
	} else if t.cells[1] > mostCells {
		return
	}
	d := &difference{row: t.row(picks[:depth], met), seen: seen, share: picks[:depth].Share()}
	for j := range picks {
		if p := &picks[j]; !p.Usual() {
			const unshared = 100
			d.wordiness += 1 + unshared*count(slices.Contains(p.Sides, nil))
		}
	}
	t.classes[i].members = append(t.classes[i].members, d)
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

// exactly returns the box of one row. Without quoting, it leaves out the rules' own conditions.
func (t *table) exactly(r row, quoting bool) box {
	b := make(box, len(t.columns))
	for _, c := range r {
		if quoting || !t.columns[c.column].quoted {
			b[c.column] = make([]bool, len(t.columns[c.column].alike))
			b[c.column][c.value] = true
		}
	}
	return b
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
// It drops values before the conditions that the rules write.
func (t *table) widen(b box, others []row) box {
	for _, quoted := range []bool{false, true} {
		for i, allows := range slices.Backward(b) {
			if t.columns[i].quoted != quoted {
				continue
			}
			if b[i] = nil; allows != nil && slices.ContainsFunc(others, b.meets) {
				b[i] = allows
			}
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
