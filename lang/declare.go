package lang

import (
	"slices"

	"github.com/rulec/rulec/internal/ast"
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
)

// declare is the first pass. Kinds go in an order that lets each refer to the ones before it.
func (c *checker) declare(all []declaration) {
	each := func(declare func(declaration), kinds ...string) {
		for _, d := range all {
			if slices.Contains(kinds, d.Keyword.Text) && !c.stopped {
				declare(d)
			}
		}
	}
	c.startFamilies()
	each(func(d declaration) { c.declareEntry(&c.terrains, d) }, "terrain")
	each(func(d declaration) { c.declareEntry(&c.stances, d) }, "stance")
	c.finishFamilies()

	var moves, phases []value.Value
	each(func(d declaration) { c.declareMove(d, &moves) }, "move")
	each(func(d declaration) { c.declarePhase(d.decl(), &phases) }, "phase")
	if len(phases) == 0 {
		c.declarePhase(ir.Decl{Name: "turn"}, &phases)
	}
	c.declareBuiltins(moves, phases)
	c.allMoves = &moveSet{symbols: c.rules.Builtin.Move.Type.Symbols, moves: c.rules.Moves}

	c.rules.Grid.Size = constant(value.Int(1), source.Span{}).Expr
	c.rules.Grid.Footprint = c.rules.Grid.Size
	each(c.declareGrid, "grid")
	each(c.declareFootprint, "footprint")
	each(func(d declaration) {
		// Every move and phase keeps a price in every pool.
		if c.spend(len(moves)+len(phases), d.name.Span) {
			c.declarePool(d)
		}
	}, "pool")
	each(c.declareFeature, "feature")
	each(c.declareEdge, "edge")
	each(c.declareFigure, "figure")
	each(c.declareVariable, "input", "state", "choose")
	each(c.declareFormula, "let", "report")
	each(c.fillPhase, "phase")
	each(c.fillMove, "move")
	each(c.declareTable, "table")
	each(c.declareRule, "rule", "multiplier")
	c.findClashes()
}

// assign queues the check of a number outside any move, and stores it. e may be nil.
func (c *checker) assign(to **ir.Expr, e *ast.Expr, where context) *task {
	if e == nil {
		return nil
	}
	return c.later("", e.Span, func() term {
		t := c.wholeOf(value.Number, e, &scope{}, where)
		*to = t.Expr
		return t
	})
}

// bounded is assign for a count that reads inputs only, and is from low to high if it is constant.
func (c *checker) bounded(to **ir.Expr, e *ast.Expr, what string, low, high int64) {
	if t := c.assign(to, e, fromInputs(what)); t != nil {
		c.later("", e.Span, func() term {
			if v, err := ir.Fold(c.need(t, e.Span).Expr, nil); err == nil {
				if n, whole := value.Whole(v); !whole || n < low || n > high {
					c.errorf(e.Span, codeOutside, "%s must be a whole number from %d to %d, but this is %s", what, low, high, v)
				}
			}
			return term{}
		})
	}
}

// settings returns the lines of a block by name. With no allowed names, any name is.
func (c *checker) settings(d declaration, allowed ...string) map[string]*ast.Statement {
	const workPerSetting = 16 // each name of a declaration gets its own copy
	if len(d.Body) == 0 || !c.spend(workPerSetting*len(d.Body), d.name.Span) {
		return nil
	}
	found := make(map[string]*ast.Statement, len(d.Body))
	for _, s := range d.Body {
		name := s.Keyword
		switch first := found[name.Text]; {
		case first != nil:
			c.clash(name.Text, first.Keyword.Span, "setting", name.Span, "setting")
		case allowed != nil && !slices.Contains(allowed, name.Text):
			c.unknown(name, d.Keyword.Text+" setting", func() []string { return allowed })
		default:
			found[name.Text] = s
		}
	}
	return found
}

func valueOf(s *ast.Statement) *ast.Expr {
	if s == nil {
		return nil
	}
	return s.Value
}

// label returns the text of a setting that is a plain word or text, such as a colour.
func (c *checker) label(e *ast.Expr, example string) string {
	if e == nil {
		return ""
	}
	if e.Kind != ast.Text && e.Kind != ast.Name && e.Kind != ast.Number {
		c.errorf(e.Span, codeType, "this must be a text in quotes, as in %s", quote(example))
	}
	return e.Text
}

func (c *checker) look(settings map[string]*ast.Statement) ir.Look {
	look := ir.Look{Color: c.label(valueOf(settings["color"]), `color = "#4a7"`)}
	// These stay ordinary properties too, which a rule may read.
	for _, spelling := range [...]string{"colour", "Color", "Colour"} {
		if e := valueOf(settings[spelling]); e != nil && e.Kind == ast.Text && look.Color == "" {
			look.Color = e.Text
		}
	}
	if e := valueOf(settings["aliases"]); e != nil {
		members := []*ast.Expr{e}
		if e.Kind == ast.List {
			members = e.Args
		}
		c.spend(len(members), e.Span)
		for _, member := range members {
			look.Aliases = append(look.Aliases, c.label(member, `aliases = ["woods", "T"]`))
		}
	}
	return look
}

func (c *checker) declareGrid(d declaration) {
	g := &c.rules.Grid
	g.Decl = d.decl()
	kinds := []string{grid.Square.String(), grid.Hex.String(), grid.Free.String()}
	if i := slices.Index(kinds, d.name.Text); i >= 0 {
		g.Kind = grid.Kind(i)
	} else if !d.Broken {
		c.unknown(d.name, "grid", func() []string { return kinds })
	}
	settings := c.settings(d, "size", "unit")
	g.Unit = c.label(valueOf(settings["unit"]), `unit = "m"`)
	if size := c.assign(&g.Size, valueOf(settings["size"]), fromInputs("the size of a cell")); size != nil {
		c.later("", size.span, func() term {
			if v, err := ir.Fold(c.need(size, size.span).Expr, nil); err == nil && (value.Sign(v) <= 0 || value.IsImpassable(v)) {
				c.errorf(size.span, codeOutside, "the size of a cell must be a number above 0, but this is %s", v)
			}
			return term{}
		})
	}
}

func (c *checker) declareFootprint(d declaration) {
	c.bounded(&c.rules.Grid.Footprint, d.Value, "a footprint", 1, 8)
}

// A pool knows the tasks that decide how much of it is left.
type pool struct {
	*ir.Pool
	limits []*task
}

func (c *checker) declarePool(d declaration) {
	p := &pool{Pool: &ir.Pool{Decl: d.decl(), Index: len(c.rules.Pools)}}
	c.pools[p.Name], c.rules.Pools = p, append(c.rules.Pools, p.Pool)
	p.Spent = c.declareDotted("spent", d, valueSet{})
	p.SpentInPhase = c.declareDotted("spent_in_phase", d, valueSet{})
	p.Left = c.declareDotted("left", d, valueSet{})
	if d.Value != nil || d.Broken {
		p.limits = append(p.limits, c.assign(&p.Allowance, d.Value, noStep("a pool's allowance")))
	}
	if recovers := c.settings(d, "recovers")["recovers"]; recovers != nil {
		if p.limits == nil {
			c.errorf(recovers.Keyword.Span, codeNoLimit, "a pool that recovers needs an amount to start from, as in `pool stamina = 3 { recovers = 1 }`")
		}
		c.assign(&p.Recovers, recovers.Value, noStep("what a pool recovers"))
	}
	c.builtins[p.Left.Name].needs = c.later(p.Left.Name, d.name.Span, func() (all term) {
		for _, limit := range p.limits {
			if limit != nil {
				all.weight = all.beside(c.need(limit, limit.span).weight)
			}
		}
		all.reads = 0 // with no step, the budgets that read one do not count
		return all
	})
}

// shareCrossed reports a feature or figure whose name already follows "crossed.".
func (c *checker) shareCrossed(d declaration) {
	if p := c.terrains.properties[d.name.Text]; p != nil && p.span.File == nil {
		c.errorf(d.name.Span, codeDuplicate, "`cost` is already what a terrain costs; pick another name")
	} else if p != nil {
		c.clash(d.name.Text, p.span, "terrain property", d.name.Span, d.Keyword.Text)
	} else if other := c.builtins["crossed."+d.name.Text]; other != nil {
		c.clash(d.name.Text, other.span, other.kind, d.name.Span, d.Keyword.Text)
	}
}

func (c *checker) declareFeature(d declaration) {
	c.shareCrossed(d)
	f := &ir.Feature{Decl: d.decl(), Look: c.look(c.settings(d, "aliases", "color"))}
	f.Here = c.declareDotted("terrain", d, booleans())
	f.From = c.declareDotted("from", d, booleans())
	f.Crossed = c.declareDotted("crossed", d, booleans())
	c.rules.Features = append(c.rules.Features, f)
	if d.Broken {
		c.clashing[f.Name] = true
	}
	if d.Domain == nil {
		return
	}
	levels := c.later(f.Name, d.name.Span, func() term {
		set, ok := c.domain(d.Domain, nil)
		if ok && set.Kind != value.Boolean && (set.Kind != value.Number || !set.Contains(value.Int(0))) {
			c.errorf(d.Domain.Span, codeDomain, "a feature's levels are numbers that include 0, for where it is absent, as in 0..3")
		}
		for _, v := range []*ir.Var{f.Here, f.From, f.Crossed} {
			v.Type, v.Domain = set.Type, set.Domain
		}
		return term{}
	})
	for _, v := range []*ir.Var{f.Here, f.From, f.Crossed} {
		c.builtins[v.Name].needs = levels
	}
}

func (c *checker) declareEdge(d declaration) {
	e := &ir.Edge{Decl: d.decl(), Look: c.look(c.settings(d, "aliases", "color")), Impassable: d.Value != nil}
	if d.Value != nil && (d.Value.Kind != ast.Name || d.Value.Text != "impassable") {
		c.errorf(d.Value.Span, codeType, "an edge is either `= impassable` or has no value; to put a price on it, write `cost = 1 when edge.%s` in a move", source.Clip(e.Name))
	}
	e.Crossing = c.declareDotted("edge", d, booleans())
	c.rules.Edges = append(c.rules.Edges, e)
}

func (c *checker) declareFigure(d declaration) {
	c.shareCrossed(d)
	settings := c.settings(d, "size", "reach", "aliases", "color")
	one := constant(value.Int(1), source.Span{}).Expr
	f := &ir.Figure{Decl: d.decl(), Look: c.look(settings), Size: one, Reach: one}
	c.assign(&f.Size, valueOf(settings["size"]), fromInputs("a figure's size"))
	c.assign(&f.Reach, valueOf(settings["reach"]), fromInputs("a figure's reach"))
	f.Occupants = c.declareDotted("occupants", d, valueSet{})
	f.Crossed = c.declareDotted("crossed", d, valueSet{})
	f.Near = c.declareDotted("near", d, valueSet{})
	f.WasNear = c.declareDotted("was_near", d, valueSet{})
	f.Leaving = c.declareDotted("leaving", d, valueSet{})
	for _, count := range []*ir.Var{f.Occupants, f.Crossed, f.Near, f.WasNear, f.Leaving} {
		count.Figure = f
	}
	c.rules.Figures = append(c.rules.Figures, f)
}
