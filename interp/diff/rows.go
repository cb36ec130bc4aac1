package diff

import (
	"maps"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/cases"
)

// mostParts bounds the sentences into which one is split, so that each has its own numbers.
const mostParts = 12

// A group is the differences of one sentence.
type group struct {
	*table
	*class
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
	return slices.MinFunc(members, func(a, b *difference) int { return a.wordiness - b.wordiness })
}

// groups covers each class of difference with a few boxes that hold no other case. A case that was
// left out of the table, since its difference cannot show, may fall on either side.
func (t *table) groups(sampled bool) (all []*group) {
	cut := sampled || t.cells[0] > mostCells || t.cells[1] > mostCells
	for _, s := range t.classes {
		others := slices.Clone(t.same)
		for _, other := range filtered(t.classes, func(other *class) bool { return other != s }) {
			others = append(others, mapped(other.members, func(d *difference) row { return d.row })...)
		}
		// Values say it best, where a few of them will do. Otherwise the rules' own conditions may.
		groups := t.cover(s, others, false)
		clumsy := groups[0].rough || t.scattered(groups[0].box)
		if (len(groups) > 1 || clumsy) && slices.ContainsFunc(t.columns, func(c *column) bool { return c.quoted }) {
			if quoting := t.cover(s, others, true); !quoting[0].rough && (clumsy || len(quoting) < len(groups)) {
				groups = quoting
			}
		}
		for _, g := range groups {
			g.cut = cut
			for _, part := range g.byEntry() {
				all = append(all, part.split()...)
			}
		}
	}
	return all
}

func (t *table) cover(s *class, others []row, quoting bool) (groups []*group) {
	for rest := s.members; len(rest) > 0; {
		seed := plainest(rest)
		b := t.widen(t.exactly(seed.row, quoting), others)
		groups = append(groups, &group{table: t, class: s, box: b, members: filtered(rest, func(d *difference) bool { return d == seed || b.holds(d.row) })})
		if len(groups) > mostBoxes || t.windowBound(b) != nil {
			return []*group{t.roughly(s, groups[0].box, others)}
		}
		rest = filtered(rest, func(d *difference) bool { return d != seed && !b.holds(d.row) })
	}
	return groups
}

// scattered reports whether a box allows numbers that lie in more than two runs.
func (t *table) scattered(b box) bool {
	for i, allows := range b {
		c, inside, runs := t.columns[i], map[value.Value]bool{}, 0
		for x := range allows {
			maps.Copy(inside, setOf(filtered(c.alike[x], func(value.Value) bool { return allows[x] })))
		}
		all := sortedValues(slices.Concat(c.alike...))
		for j, x := range all {
			runs += count(inside[x] && (j == 0 || !inside[all[j-1]]))
		}
		if runs > 2 && c.Var().Type.Kind == value.Number {
			return true
		}
	}
	return false
}

// windowBound lists the columns of a box whose values may be only those that a window happened to hold.
// That is so of a number that the rules take in steps or cycles, and of two that may depend on each other.
func (t *table) windowBound(b box) (bound []int32) {
	var partial []int32
	for i, c := range t.columns {
		if b[i] != nil && c.partial {
			if partial = append(partial, int32(i)); c.uneven {
				bound = append(bound, int32(i))
			}
		}
	}
	if len(partial) > 1 {
		return partial
	}
	return bound
}

// roughly sums a class up by what all its cases have in common. One exact box of it shows which
// other variables decide.
func (t *table) roughly(s *class, exact box, others []row) *group {
	g := &group{table: t, class: s, members: s.members, box: t.around(s.members)}
	for i, c := range t.columns {
		if c.quoted || c.partial {
			g.box[i] = nil
		}
	}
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

// partition sorts the members by their value in a column, which is -1 where they did not read it.
func (g *group) partition(column int) map[int32][]*difference {
	parts := map[int32][]*difference{}
	for _, d := range g.members {
		x := int32(-1)
		if at := slices.IndexFunc(d.row, func(c cell) bool { return int(c.column) == column }); at >= 0 {
			x = d.row[at].value
		}
		parts[x] = append(parts[x], d)
	}
	return parts
}

// byNumbers parts a group by its values in a column, and keeps together those whose plainest cases have
// the same numbers.
func (g *group) byNumbers(column int) (groups []*group) {
	parts, byNumbers := g.partition(column), map[[2]outcome]*group{}
	if parts[-1] != nil {
		return []*group{g}
	}
	for _, x := range slices.Sorted(maps.Keys(parts)) {
		seen := plainest(parts[x]).seen
		if byNumbers[seen] == nil {
			byNumbers[seen] = g.part(column)
			groups = append(groups, byNumbers[seen])
		}
		byNumbers[seen].add(column, x, parts[x])
	}
	return groups
}

// part returns a copy of a group that allows no value in a column, and so has no members.
func (g *group) part(column int) *group {
	part := *g
	part.members, part.box = nil, slices.Clone(g.box)
	part.box[column] = make([]bool, len(g.columns[column].alike))
	return &part
}

func (g *group) add(column int, x int32, members []*difference) {
	g.box[column][x], g.members = true, append(g.members, members...)
}

// byEntry splits a group whose numbers would be true of only some of the terrains, or the like, that it is about.
func (g *group) byEntry() []*group {
	groups := []*group{g}
	for i, c := range g.columns {
		if !c.key && (g.box[i] == nil || c.Var().Type.Kind != value.Symbol) {
			continue
		}
		var finer []*group
		for _, whole := range groups {
			if parts := whole.byNumbers(i); len(parts) > 1 {
				finer = append(finer, parts...)
			} else {
				finer = append(finer, whole)
			}
		}
		if len(finer) <= mostParts {
			groups = finer
		}
	}
	return groups
}

// split parts a group by one variable, if that gives each part a simple thing to say.
func (g *group) split() []*group {
	if g.rough || steady(g.members) != unsteady {
		return []*group{g}
	}
	for i, c := range g.columns {
		most := 2 * mostBoxes
		if c.open() || c.quoted {
			continue
		} else if c.Var().Type.Kind == value.Number {
			most = 2
		}
		parts := g.partition(i)
		values := slices.Sorted(maps.Keys(parts))
		if len(parts) > most || values[0] < 0 || slices.ContainsFunc(values, func(x int32) bool { return steady(parts[x]) == unsteady }) {
			continue
		}
		return mapped(values, func(x int32) *group {
			part := g.part(i)
			part.add(i, x, parts[x])
			return part
		})
	}
	return []*group{g}
}

// markColumns notes what the rules and the windows say of each column.
func (in *inquiry) markColumns(t *table) {
	keys, uneven := in.delta.keys(map[*delta]bool{}), map[string]bool{}
	rounds := slices.ContainsFunc(in.focus.Clauses, func(c *ir.Clause) bool { return c.Kind >= ir.RoundUp && c.Kind <= ir.RoundNearest })
	for _, root := range in.focus.Roots() {
		root.Walk(func(e *ir.Expr) bool {
			steps := rounds || slices.Contains([]ir.Op{ir.OpMod, ir.OpFloor, ir.OpCeil, ir.OpRound, ir.OpPow}, e.Op) ||
				e.Op == ir.OpMul && len(shared(ir.Reads(e.Args[0]), ir.Reads(e.Args[1]))) > 0
			if steps {
				maps.Copy(uneven, setOf(ir.Names(ir.Reads(e))))
			}
			return !steps
		})
	}
	for _, c := range t.columns {
		c.key, c.uneven = slices.Contains(ir.Names(keys), c.Name), uneven[c.Name]
		c.partial = slices.ContainsFunc(in.bounds, func(b cases.Bound) bool { return b.Name == c.Name && !b.Complete })
	}
}
