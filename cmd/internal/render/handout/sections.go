package handout

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
)

// say puts an expression into words, with the fixed inputs folded in. A nil one is empty.
func (s *sheet) say(e *ir.Expr) string {
	if e == nil {
		return ""
	}
	return s.wording().amount(s.settle(e, nil))
}

func (s *sheet) inputs() Section {
	out := Section{Title: "Your numbers", Header: []string{"Name", "Value", "May be", "Meaning"}}
	for _, v := range s.Inputs {
		shown, others := text(s.say(v.Default)), choices(&v.Domain)
		if x, ok := s.worth(&ir.Expr{Op: ir.OpVar, Var: v}); ok {
			shown = text(word(x))
		}
		if s.fixed(v) {
			shown, others = Cell{Lines: []Phrase{{Lead: word(s.values[v])}}}, ""
		}
		if v.Rolled.Given() && !s.fixed(v) {
			shown.Remark = "Roll " + v.Rolled.Text + " before you move."
		}
		out.add(heading(v.Name, ""), shown, text(others), text(oneLine(v.Doc)))
	}
	return out
}

func (s *sheet) pools() Section {
	out := Section{Title: "What you spend", Header: []string{"Pool", "You have", "Meaning"}}
	for _, pool := range s.Pools {
		var has Phrase
		if pool.Allowance != nil {
			has = s.wording().measure(s.settle(pool.Allowance, nil), "")
			has.Text = either(pool.Recovers != nil, "each turn", "at most, and each turn restores "+s.say(pool.Recovers))
			if pool.Recovers != nil && s.settle(pool.Recovers, nil).Is(value.Int(0)) {
				has.Text = "in all: what is spent does not come back"
			}
		}
		out.add(heading(pool.Name, ""), cellOf(has), text(oneLine(pool.Doc)))
	}
	return out
}

func (s *sheet) phases() Section {
	out := Section{Title: "Phases of a turn", Header: []string{"Phase", "Times", "Budget", "Fee to use it", "Meaning"}}
	for _, phase := range s.Phases {
		if phase.Span.File == nil {
			continue
		}
		amounts := map[ir.ClauseKind][]Phrase{}
		for _, c := range phase.Clauses {
			if w, when := s.wording(), s.condition(c, nil); !is(when, false) {
				line := w.quantity(s.settle(c.Value, nil), c.Pool)
				line.Text = w.when(when, "when")
				amounts[c.Kind] = append(amounts[c.Kind], line)
			}
		}
		var times Phrase
		if phase.Times != nil {
			times = s.wording().measure(s.settle(phase.Times, nil), "")
		}
		out.add(heading(phase.Name, ""), cellOf(times), cellOf(amounts[ir.Budget]...), cellOf(amounts[ir.Fee]...), text(oneLine(phase.Doc)))
	}
	for _, v := range s.TurnChoices {
		choice := "Before a turn's first move, choose its " + name(v.Name) + ": " + choices(&v.Domain) + "."
		if len(out.Rows) == 0 {
			out.Title, out.Header = "Each turn", []string{"Choice", "Meaning"}
		}
		row := make([]Cell, len(out.Header))
		row[0], row[len(row)-1] = heading(v.Name, ""), text(choice, oneLine(v.Doc))
		out.add(row...)
	}
	return out
}

func (s *sheet) moves() Section {
	out := Section{Title: "Moves", Header: []string{"Move", "Range", "Cost"}}
	var closed []string
	explained := map[*ir.Formula]bool{}
	for _, move := range s.Moves {
		if why := s.closed[move]; why != "" {
			closed = append(closed, name(move.Name)+" ("+why+")")
			continue
		}
		cost := Cell{Lines: s.lines(s.moveOwner(move), prices), Remark: s.explain(move, explained)}
		var modifiers []string
		for _, c := range move.Clauses {
			if c.Rule == nil || !prices(c.Kind) {
				continue
			}
			if when := s.condition(c, move); is(when, true) && c.Value != nil {
				line := s.wording().price(c, s.settle(c.Value, move), cost.Lines != nil)
				line.Text = oneLine(line.Text + " for " + name(c.Rule.Name))
				cost.Lines = append(cost.Lines, line)
			} else if !is(when, false) && c.Kind != ir.Budget {
				modifiers = append(modifiers, capital(name(c.Rule.Name)))
			}
		}
		if modifiers != nil {
			cost.Remark = oneLine(cost.Remark + " See the modifiers: " + strings.Join(slices.Compact(modifiers), ", ") + ".")
		} else if cost.Lines == nil {
			cost = text("free")
		}
		out.add(heading(move.Name, move.Doc), s.reach(move), cost)
	}
	if closed != nil {
		out.Caption = "Not open to this mover: " + list(closed, "and") + "."
	}
	return out
}

// explain gives the description of each formula in a move's own costs, the first time that it is met.
func (s *sheet) explain(move *ir.Move, explained map[*ir.Formula]bool) (remark string) {
	for _, c := range move.Clauses {
		if c.Rule != nil || c.Kind != ir.Cost && c.Kind != ir.Fee {
			continue
		}
		s.settle(c.Value, move).Walk(func(e *ir.Expr) bool {
			named := e.Op == ir.OpFormula && e.Formula.Params == nil
			if named && e.Type.Kind == value.Number && e.Formula.Doc != "" && !explained[e.Formula] {
				first, _, _ := strings.Cut(oneLine(e.Formula.Doc), ". ")
				remark += " " + capital(name(e.Formula.Name)) + " — " + strings.TrimSuffix(first, ".") + "."
				explained[e.Formula] = true
			}
			return !named
		})
	}
	return oneLine(remark)
}

func (s *sheet) terrain() Section {
	const caption = "A terrain's cost counts only where a move's cost names it. The first table has the price of a step."
	return s.entries(Section{Title: "Terrain", Header: []string{"Terrain"}, Caption: caption, figures: true}, s.Terrains, s.TerrainProperties)
}

func (s *sheet) stances() Section {
	return s.entries(Section{Title: "Stances", Header: []string{"Stance"}, figures: true}, s.Stances, s.StanceProperties)
}

// entries makes a row for each terrain or stance, and a column for each property.
func (s *sheet) entries(out Section, entries []*ir.Entry, properties []*ir.Property) Section {
	const mostColumns = 8
	columns := properties[:min(len(properties), mostColumns)]
	for _, p := range columns {
		out.Header = append(out.Header, capital(name(p.Name)))
	}
	out.Header = append(out.Header, "Also")
	for n, e := range entries {
		if n > 0 && e.Span == entries[n-1].Span { // one declaration of several names
			out.Rows[len(out.Rows)-1][0].Lines[0].Lead += ", " + name(e.Name)
			continue
		}
		row := []Cell{heading(e.Name, either(out.Title == "Terrain", e.Doc, ""))} // the chart describes the terrain
		row[0].color = e.Color
		var more []string
		for i, p := range properties {
			if said := s.say(p.Values[e.Symbol]); i < len(columns) {
				row = append(row, text(said))
			} else if said != "" {
				more = append(more, name(p.Name)+": "+said)
			}
		}
		out.add(append(row, text(more...))...)
	}
	return out
}

func (s *sheet) modifiers() Section {
	out := Section{Title: "Modifiers", Header: []string{"Modifier", "Applies to", "Change"}}
	for _, o := range s.ruleOwners() {
		if lines := s.lines(o, prices); lines != nil {
			out.add(heading(o.Name, o.Doc), text(o.scope), Cell{Lines: lines})
		}
	}
	out.Caption = "Those that always apply are in the table of moves already."
	if len(s.Multipliers) > 0 {
		out.Caption += " Add up a move's costs first, and then multiply" + either(len(s.Pools) > 1, ".", " the "+name(s.Pools[0].Name)+", unless another pool is named.")
	}
	return out
}

// byScope makes a row of clauses for each move, and for each set of moves that rules are on. The
// description of a rule goes with the first of the earlier topics and this one that it speaks of.
func (s *sheet) byScope(out Section, about topic, earlier ...topic) Section {
	var owners []owner
	for _, move := range s.open(s.Moves) {
		owners = append(owners, s.moveOwner(move))
	}
	rows := map[string]int{}
	for _, o := range append(owners, s.ruleOwners()...) {
		lines := s.lines(o, about)
		if lines == nil {
			continue
		}
		if _, ok := rows[o.scope]; !ok {
			rows[o.scope] = len(out.Rows)
			out.add(heading(o.scope, ""), Cell{})
		}
		cell := &out.Rows[rows[o.scope]][1]
		cell.Lines = append(cell.Lines, lines...)
		if o.rule != nil && !slices.ContainsFunc(earlier, func(t topic) bool { return s.lines(o, t) != nil }) {
			cell.Remark = oneLine(cell.Remark + " " + o.Doc)
		}
	}
	return out
}

func (s *sheet) restrictions() Section {
	return s.byScope(Section{Title: "Restrictions", Header: []string{"Applies to", "Not allowed"}}, refusals, prices)
}

func (s *sheet) consequences() Section {
	out := Section{Title: "Rolls and effects", Header: []string{"Applies to", "What happens"}}
	if len(s.Forcible()) > 0 {
		out.Caption = "If a step that you must take is not allowed, or would leave the map, you stay where you are."
	}
	return s.byScope(out, rolls, prices, refusals)
}

func (s *sheet) changes() Section {
	out := Section{Title: "What changes", Header: []string{"After", "Change"}}
	return s.byScope(out, updates, prices, refusals, rolls)
}

// board lists what a map may hold beside terrain.
func (s *sheet) board() Section {
	out := Section{Title: "On the map", Header: []string{"Thing", "What it is", "Meaning"}}
	add := func(d *ir.Decl, look ir.Look, what string) {
		first := heading(d.Name, "")
		first.color = look.Color
		out.add(first, text(what), text(oneLine(d.Doc)))
	}
	for _, f := range s.Features {
		if f.Here.Type.Kind == value.Number {
			add(&f.Decl, f.Look, "a level in "+article(s.cell())+", "+choices(&f.Here.Domain))
		} else {
			add(&f.Decl, f.Look, "a mark on "+article(s.cell()))
		}
	}
	for _, e := range s.Edges {
		add(&e.Decl, e.Look, "between two "+plural(s.cell())+either(e.Impassable, "", ", and impassable"))
	}
	for _, l := range s.Links {
		add(&l.Decl, l.Look, "a link between two "+plural(s.cell())+", however far apart")
	}
	for _, f := range s.Figures {
		add(&f.Decl, f.Look, "a figure of size "+s.say(f.Size)+" and reach "+s.say(f.Reach)+either(f.StopsAtWalls, "", ", not through walls"))
	}
	return out
}

func (s *sheet) tables() (sections []Section) {
	for _, t := range s.Tables {
		out := Section{Title: capital(name(t.Name)) + " table", Caption: oneLine(t.Doc), figures: true}
		rows, columns := s.looksUp(t, 0), s.looksUp(t, 1)
		shown := func(i int) bool { return i == 0 || columns == nil || slices.Contains(columns, value.Sym(t.Columns[i])) }
		for i, column := range t.Columns {
			if shown(i) {
				out.Header = append(out.Header, capital(name(column)))
			}
		}
		for _, row := range t.Rows {
			if rows != nil && !slices.Contains(rows, row.Cells[0]) {
				continue
			}
			cells := []Cell{{Lines: []Phrase{{Lead: word(row.Cells[0])}}}}
			for i, x := range row.Cells[1:] {
				if shown(i + 1) {
					cells = append(cells, text(either(value.KindOf(x) == value.Text, word(x), x.String())))
				}
			}
			out.add(cells...)
		}
		sections = append(sections, out)
	}
	return sections
}

func (s *sheet) states() Section {
	out := Section{Title: "Keep track of", Header: []string{"Name", "Starts at", "May be", "Meaning"}}
	for _, v := range s.States {
		start := s.say(v.Default)
		if x, given := s.values[v]; given {
			start = word(x)
		}
		start += map[ir.Timing]string{ir.AfterPhase: ", each phase", ir.AfterTurn: ", each turn"}[v.Resets]
		out.add(heading(v.Name, ""), text(start), text(choices(&v.Domain)), text(oneLine(v.Doc)))
	}
	return out
}

func (s *sheet) reports() Section {
	return s.formulas(Section{Title: "After you move", Header: []string{"Figure", "Is"}}, s.Reports, true)
}

func (s *sheet) terms() Section {
	return s.formulas(Section{Title: "Terms", Header: []string{"Term", "Is"}}, s.Formulas, false)
}

func (s *sheet) formulas(out Section, formulas []*ir.Formula, still bool) Section {
	for _, f := range formulas {
		if f.Params != nil {
			if f.Doc != "" {
				out.add(heading(f.Name, ""), text(oneLine(f.Doc)))
			}
			continue
		}
		w := &wording{sheet: s, still: still}
		out.add(heading(f.Name, f.Doc), text(w.amount(s.settle(f.Body, nil))))
	}
	return out
}
