package diff

import (
	"maps"
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/cases"
)

// A delta is where two pieces of the rules are written differently, and nil if nowhere. It tells
// whether a case touches such a place while reading only what leads there. So a change for one
// terrain is not multiplied, in every other terrain, by all else that the price reads.
type delta struct {
	// key, if not nil, is alike on both sides, and its value picks the part that matters.
	key   *ir.Expr
	under map[value.Value]*delta
	// parts matter all at once.
	parts []*delta
	// sums are terms that are added up on each side, and compared.
	sums [2][]*ir.Expr
	// lone is a clause that only side has.
	lone *ir.Clause
	side int
	// quoted stands for the key, the lone clause's condition or the sums, where a sentence may quote those.
	quoted [2]*cases.Variable
	// blame is the lines responsible. With nothing else set, the delta is always touched.
	blame [2][]source.Span
}

// always is the delta of something that differs whatever the case.
func always(before, after source.Span) *delta {
	return &delta{blame: [2][]source.Span{{before}, {after}}}
}

func anyOf(parts ...*delta) *delta {
	if parts = filtered(parts, func(d *delta) bool { return d != nil }); parts == nil {
		return nil
	}
	return &delta{parts: parts}
}

func (s *shapes) branch(key *ir.Expr, ifTrue, ifFalse *delta) *delta {
	if ifTrue == nil && ifFalse == nil {
		return nil
	}
	return &delta{key: key, under: map[value.Value]*delta{value.Bool(true): ifTrue, value.Bool(false): ifFalse}, quoted: [2]*cases.Variable{s.quote(key)}}
}

// quote returns a variable whose name is the words of some conditions together, or nil if those words
// would not do for a sentence: they are long, or have a formula's parameters in them.
func (s *shapes) quote(conditions ...*ir.Expr) *cases.Variable {
	const longest = 80
	text := strings.Join(mapped(conditions, func(e *ir.Expr) string {
		if e.Op == ir.OpOr || e.Op == ir.OpIf {
			return "(" + e.Text() + ")"
		}
		return e.Text()
	}), " and ")
	inFormula := func(e *ir.Expr) bool {
		return slices.ContainsFunc(slices.Concat(s.space.Machines[0].Formulas, s.space.Machines[1].Formulas), func(f *ir.Formula) bool {
			return len(f.Params) > 0 && f.Span.File == e.Span.File && f.Span.Start <= e.Span.Start && e.Span.End <= f.Span.End
		})
	}
	if text == "" || len(text) > longest || conditions[0].Type.Kind != value.Boolean || slices.ContainsFunc(conditions, inFormula) {
		return nil
	}
	// One text may mean two things, where a formula in it was edited.
	key := s.intern(text, mapped(conditions, s.expr))
	if s.quotes[key] == nil {
		s.quotes[key] = &cases.Variable{Name: text, Sides: []*ir.Var{{Type: ir.Type{Kind: value.Boolean}}}}
	}
	return s.quotes[key]
}

// between compares two expressions, of which one may be nil.
func (s *shapes) between(a, b *ir.Expr) *delta {
	if s.expr(a) == s.expr(b) {
		return nil
	}
	if a == nil || b == nil {
		return always(spanOf(a), spanOf(b))
	}
	pair := [2]*ir.Expr{a, b}
	if s.deltas[pair] == nil {
		d := s.within(a.Bare(), b.Bare())
		if d == nil {
			d = compared([]*ir.Expr{a.Bare()}, []*ir.Expr{b.Bare()})
		}
		if a.Text() != b.Text() && d.sums[0] != nil {
			d.quoted = [2]*cases.Variable{s.quote(a), s.quote(b)}
		}
		s.deltas[pair] = &delta{parts: []*delta{d}, blame: [2][]source.Span{trail(a), trail(b)}}
	}
	return s.deltas[pair]
}

// trail is where an expression stands, and where each formula that it goes through is declared.
func trail(e *ir.Expr) []source.Span {
	spans := []source.Span{e.Span}
	for ; e.Op == ir.OpFormula; e = e.Args[0] {
		spans = append(spans, e.Formula.NameSpan)
	}
	return spans
}

func spanOf(e *ir.Expr) source.Span {
	if e == nil {
		return source.Span{}
	}
	return e.Span
}

func compared(a, b []*ir.Expr) *delta {
	return &delta{sums: [2][]*ir.Expr{a, b}, blame: [2][]source.Span{mapped(a, spanOf), mapped(b, spanOf)}}
}

// within looks for the difference inside two expressions, and returns nil if they must be compared whole.
func (s *shapes) within(a, b *ir.Expr) *delta {
	numbers := a.Type.Kind == value.Number && b.Type.Kind == value.Number && !a.Type.Impassable && !b.Type.Impassable
	if numbers && (a.Op == ir.OpAdd || b.Op == ir.OpAdd) {
		terms := [2][]*ir.Expr{operands(ir.OpAdd, a), operands(ir.OpAdd, b)}
		switch as, bs := unmatched(terms[0], terms[1], s.expr); {
		case len(as) == len(bs):
			return s.pairwise(as, bs)
		case len(as) < len(terms[0]):
			return compared(as, bs)
		}
	}
	if a.Op != b.Op || len(a.Args) != len(b.Args) || len(a.Args) == 0 || a.Op == ir.OpLookup {
		return nil
	}
	first, alike := a.Args[0], s.expr(a.Args[0]) == s.expr(b.Args[0])
	switch {
	case a.Op == ir.OpProperty && alike:
		return s.byEntry(first, a.Property, b.Property)
	case a.Op == ir.OpIf && alike:
		return s.branch(first, s.between(a.Args[1], b.Args[1]), s.between(a.Args[2], b.Args[2]))
	case a.Op == ir.OpAnd && alike:
		return s.branch(first, s.pairwise(a.Args[1:], b.Args[1:]), nil)
	case a.Op == ir.OpOr && alike:
		return s.branch(first, nil, s.pairwise(a.Args[1:], b.Args[1:]))
	case a.Op == ir.OpProperty:
		return nil
	}
	inner := s.pairwise(a.Args, b.Args)
	if a.Type.Kind != value.Boolean || inner == nil {
		return inner
	}
	// A condition whose constant has changed is still the same in most cases.
	whole := compared([]*ir.Expr{a}, []*ir.Expr{b})
	whole.parts = []*delta{inner}
	return whole
}

func (s *shapes) pairwise(as, bs []*ir.Expr) *delta {
	parts := make([]*delta, len(as))
	for i := range as {
		parts[i] = s.between(as[i], bs[i])
	}
	return anyOf(parts...)
}

// byEntry compares a property, for the terrain or stance that key gives.
func (s *shapes) byEntry(key *ir.Expr, a, b *ir.Property) *delta {
	if s.property(a) == s.property(b) {
		return nil
	}
	if a.Type.Kind != b.Type.Kind {
		return &delta{}
	}
	given := func(p *ir.Property, symbol value.Value) *ir.Expr {
		if e := p.Values[symbol]; e != nil {
			return e
		}
		return constant(value.Empty(p.Type.Kind))
	}
	d := &delta{key: key, under: map[value.Value]*delta{}}
	for _, symbol := range symbolsOf(a, b) {
		d.under[symbol] = s.between(given(a, symbol), given(b, symbol))
	}
	return d
}

func constant(x value.Value) *ir.Expr {
	return &ir.Expr{Op: ir.OpConst, Value: x, Type: ir.Type{Kind: value.KindOf(x)}}
}

// among compares two lists of clauses, whose order does not matter.
func (s *shapes) among(before, after []*ir.Clause) *delta {
	type role struct {
		purpose    shape
		conditions int
		owner      string
	}
	roleOf := func(c *ir.Clause) role { return role{s.purpose(c), len(c.Conditions()), c.Owner.Name} }
	before, after = unmatched(before, after, s.clause)
	waiting := map[role][]*ir.Clause{}
	for _, c := range after {
		waiting[roleOf(c)] = append(waiting[roleOf(c)], c)
	}
	var parts []*delta
	paired := map[*ir.Clause]bool{}
	for _, a := range before {
		if like := waiting[roleOf(a)]; len(like) > 0 {
			parts, paired[a], paired[like[0]] = append(parts, s.betweenClauses(a, like[0])), true, true
			waiting[roleOf(a)] = like[1:]
		}
	}
	for side, list := range [2][]*ir.Clause{before, after} {
		for _, c := range filtered(list, func(c *ir.Clause) bool { return !paired[c] }) {
			d := &delta{lone: c, side: side, quoted: [2]*cases.Variable{s.quote(c.Conditions()...)}}
			d.blame[side] = append(mapped(c.Conditions(), spanOf), c.Span)
			parts = append(parts, d)
		}
	}
	return anyOf(parts...)
}

func (s *shapes) betweenClauses(a, b *ir.Clause) *delta {
	d, as, bs := anyOf(s.between(a.Value, b.Value), s.between(a.Toward, b.Toward)), a.Conditions(), b.Conditions()
	for i := range slices.Backward(as) {
		d = anyOf(s.between(as[i], bs[i]), s.branch(as[i], d, nil))
	}
	return d
}

// touched reports whether the two sides may differ in the case at hand. If blame is not nil, it
// gathers the lines at which they do.
func (d *delta) touched(t *trial, blame *[2][]source.Span) bool {
	if d == nil {
		return false
	}
	t.f[0].Work++
	hit := d.parts == nil
	for _, part := range d.parts {
		if hit = part.touched(t, blame) || hit; hit && blame == nil {
			break
		}
	}
	switch {
	case d.key != nil:
		x, err := t.f[0].Eval(d.key)
		t.meet(d.quoted[0], x.True())
		return err == nil && d.under[x].touched(t, blame)
	case d.lone != nil:
		applies, err := t.f[d.side].Applies(d.lone)
		t.meet(d.quoted[0], applies)
		hit = applies || err != nil
	case hit && (d.sums[0] != nil || d.sums[1] != nil):
		before, after := t.sum(0, d.sums[0]), t.sum(1, d.sums[1])
		t.meet(d.quoted[0], before.x.True())
		t.meet(d.quoted[1], after.x.True())
		hit = before.differs(after)
	}
	if hit && blame != nil {
		for side := range blame {
			blame[side] = append(blame[side], d.blame[side]...)
			blame[side] = t.sources(side, d.sums[side], blame[side])
		}
	}
	return hit
}

func (t *trial) meet(quoted *cases.Variable, holds bool) {
	if quoted != nil {
		t.met = append(t.met, truth{quoted, holds})
	}
}

// keys lists the variables that pick among edited entries or the rows of an edited table.
func (d *delta) keys(seen map[*delta]bool) (keys []*ir.Var) {
	if d == nil || seen[d] {
		return nil
	}
	if seen[d] = true; d.key != nil && d.key.Type.Kind == value.Symbol {
		keys = ir.Reads(d.key)
	}
	if len(d.sums[0]) == 1 && len(d.sums[1]) == 1 && d.sums[0][0].Op == ir.OpLookup && d.sums[1][0].Op == ir.OpLookup {
		keys = ir.Reads(d.sums[0][0])
	}
	for _, part := range slices.AppendSeq(slices.Clone(d.parts), maps.Values(d.under)) {
		keys = append(keys, part.keys(seen)...)
	}
	return keys
}

func (t *trial) sum(side int, terms []*ir.Expr) outcome {
	var total value.Value
	for i, e := range terms {
		x, err := t.f[side].Eval(e)
		if i > 0 && err == nil {
			x, err = value.Add(total, x)
		}
		if total = x; err != nil {
			return failed(err)
		}
	}
	return amount(total, nil)
}

// sources adds the places that the values within some expressions come from.
func (t *trial) sources(side int, exprs []*ir.Expr, spans []source.Span) []source.Span {
	for _, e := range exprs {
		e.Walk(func(e *ir.Expr) bool {
			spans = append(spans, t.source(side, e)...)
			return true
		})
	}
	return spans
}

// source is a formula's declaration, a table's row, a terrain's line, or the limits of a pool.
func (t *trial) source(side int, e *ir.Expr) []source.Span {
	f := t.f[side]
	switch e.Op {
	case ir.OpFormula:
		return []source.Span{e.Formula.NameSpan}
	case ir.OpProperty:
		entry, _ := f.Eval(e.Args[0])
		return []source.Span{spanOf(e.Property.Values[entry])}
	case ir.OpLookup:
		key, _ := f.Eval(e.Args[0])
		return mapped(filtered(e.Table.Rows, func(row ir.Row) bool { return row.Cells[0] == key }), func(row ir.Row) source.Span { return row.Span })
	}
	if i := slices.IndexFunc(f.M.Pools, func(p *ir.Pool) bool { return p.Left == e.Var }); i >= 0 {
		return mapped(cases.Limits(f.M, t.move[side], f.M.Pools[i]).Roots(), spanOf)
	}
	return nil
}
