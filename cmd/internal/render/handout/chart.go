package handout

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/notation"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp"
)

const (
	// mostPrices bounds the moves times the terrains of a handout.
	mostPrices = 2500
	// mostWork bounds the parts of the rules that are gone through for the prices and their wording,
	// and as many again to find when each move is allowed.
	mostWork = 4_000_000
	// mostTries bounds the plans that are tried, in all, to find that.
	mostTries = 4000
	// chartWidth is how many moves fit side by side on paper.
	chartWidth = 10
)

// The marks in the chart.
const (
	refused = "—"
	tooDear = "*"
	risky   = "†"
)

// A situation is what a plan sets so that a move is allowed, such as a run-up for a charge.
type situation []assignment

// chart makes the table of terrain against the moves that go somewhere. The prices come from the
// step function, so they are those that cost gives.
func (s *sheet) chart() ([]Section, error) {
	moves := slices.DeleteFunc(s.open(s.Moves), func(m *ir.Move) bool { return m.InPlace() || m.Forced })
	if len(moves)*len(s.Terrains) > mostPrices {
		return nil, fmt.Errorf("%d moves on %d terrains are past a handout's limit of %d prices", len(moves), len(s.Terrains), mostPrices)
	}
	var sections []Section
	for some := range slices.Chunk(moves, chartWidth) {
		out := Section{Header: []string{"Terrain"}, figures: true}
		for _, t := range s.Terrains {
			first := heading(t.Name, either(sections == nil, "", t.Doc))
			first.color = t.Color
			out.add(first)
		}
		var notes []string
		for _, move := range some {
			at := s.allow(move, min(mostTries, mostWork/s.weight(move))/len(moves))
			out.Header = append(out.Header, capital(name(move.Name)))
			var length value.Value
			for i, t := range s.Terrains {
				a, err := s.try(move, t, at)
				if out.Rows[i] = append(out.Rows[i], text(s.priceOf(a, err))); err == nil && a.Legal {
					length = a.Length
				}
			}
			if note := s.assumes(move, at, length); note != "" {
				notes = append(notes, capital(name(move.Name))+" is priced "+note+".")
			}
		}
		if slices.ContainsFunc(some, s.changesOwnPrice) {
			notes = append(notes, "These are first steps: the next may have another price.")
		}
		out.Caption = s.chartCaption(out.Rows, notes)
		sections = append(sections, out)
	}
	if sections != nil {
		sections[0].Title = "Cost of a step"
	}
	return sections, nil
}

// weight is about how much work it is to price a move once.
func (s *sheet) weight(move *ir.Move) int {
	n := len(s.Vars) + len(s.Reports)
	count := func(*ir.Expr) bool { n++; return true }
	n += len(move.Clauses)
	for _, e := range ir.Exprs(move.Clauses...) {
		e.Walk(count)
	}
	for _, report := range s.Reports {
		report.Body.Walk(count)
	}
	return n
}

// checkSize refuses rules that are far too large for any handout, before work is spent on them.
func (s *sheet) checkSize() error {
	const wordings = 8
	work := 0
	for _, move := range s.Moves {
		if work += s.weight(move) * (len(s.Terrains) + wordings); work > mostWork {
			return fmt.Errorf("these rules are past a handout's limit of %d million parts, counting each move's rules once for each terrain", mostWork/1_000_000)
		}
	}
	return nil
}

func (s *sheet) try(move *ir.Move, t *ir.Entry, at situation) (*interp.Answer, error) {
	step := notation.Step{Name: move.Name, Settings: slices.Clone(s.settings)}
	for _, a := range at {
		step.Settings = append(step.Settings, notation.Setting(a.name, value.Str(a.value)))
	}
	if !s.Hides(s.Builtin.Terrain) {
		step.Settings = append(step.Settings, notation.Setting(s.Builtin.Terrain.Name, t.Symbol))
	}
	return s.ruleset.Cost(step.String())
}

// priced reports whether a step got as far as its price.
func priced(a *interp.Answer, err error) bool {
	return err == nil && (a.Legal || a.Refusal.Price != nil)
}

// allow looks for the fewest settings with which a move is allowed on some terrain. It varies only
// what the refusing lines read, and never what the sheet was given. It returns none if it finds none.
func (s *sheet) allow(move *ir.Move, tries int) situation {
	for queue := []situation{nil}; len(queue) > 0 && tries > 0; queue = queue[1:] {
		at, suspects := queue[0], map[*ir.Var]bool{}
		for _, t := range s.Terrains {
			tries--
			a, err := s.try(move, t, at)
			if priced(a, err) {
				return at
			} else if err == nil {
				s.blame(move, a.Refusal, suspects)
			}
		}
		// What happens in play is a likelier cause than who the mover is.
		order := func(a, b *ir.Var) int {
			if (a.Role == ir.Input) != (b.Role == ir.Input) {
				return int(b.Role) - int(a.Role)
			}
			return a.Index - b.Index
		}
		for _, v := range slices.SortedFunc(maps.Keys(suspects), order) {
			if slices.Contains(s.given, v) || slices.ContainsFunc(at, func(a assignment) bool { return a.name == v.Name }) || len(queue) > tries {
				continue
			}
			if v.Measure() == ir.Offset {
				queue = append(queue, offsets(at)...)
				continue
			}
			for _, x := range s.samples(v) {
				queue = append(queue, append(slices.Clip(at), assignment{v.Name, x.String()}))
			}
		}
	}
	return nil
}

// offsets adds each near cell to a situation, the nearest first. dx and dy mean something only together.
func offsets(at situation) (all []situation) {
	const farthest = 5
	for far := 1; far <= farthest; far++ {
		for across := 0; across <= far; across++ {
			for _, o := range [...][2]int{{far, across}, {across, far}, {-far, -across}, {across, -far}} {
				all = append(all, append(slices.Clip(at), assignment{"dx", strconv.Itoa(o[0])}, assignment{"dy", strconv.Itoa(o[1])}))
			}
		}
	}
	return all
}

// blame marks the variables that the line behind a refusal reads.
func (s *sheet) blame(move *ir.Move, why *interp.Refusal, suspects map[*ir.Var]bool) {
	if why.Place == nil {
		return
	}
	var causes []*ir.Expr
	if move.RangeSpan.Place() == *why.Place {
		causes = append(causes, move.Nearest, move.Farthest)
	}
	for _, c := range move.Clauses {
		if c.Kind == ir.Forbid && c.Name == why.Message {
			causes = append(causes, s.condition(c, move))
		}
	}
	b := &s.Builtin
	for _, v := range ir.Reads(causes...) {
		if v.Role != ir.Ledger && v != b.Move && v != b.Terrain && v != b.From {
			suspects[v] = true
		}
	}
}

// samples returns a few values to try for a variable.
func (s *sheet) samples(v *ir.Var) (values []value.Value) {
	const few = 8
	switch n := v.Domain.Len(); {
	case v.Measure() == ir.Degrees:
		angles := []int64{180, 90, 45, 135, 270}
		if s.Grid.Kind == grid.Hex {
			angles = []int64{180, 60, 120, 240, 300}
		}
		for _, degrees := range angles {
			values = append(values, value.Int(degrees))
		}
	case n > 0:
		for i := range min(n-1, few) {
			values = append(values, v.Domain.At(i))
		}
		values = append(values, v.Domain.At(n-1))
	case v.Type.Kind == value.Number:
		values = []value.Value{value.Int(1), value.Int(-1), value.Int(2)}
	}
	return values
}

// priceOf writes one cell of the chart: the move's own price, without what its phase charges.
func (s *sheet) priceOf(a *interp.Answer, err error) string {
	if err != nil {
		return "?"
	} else if !priced(a, err) {
		return refused
	}
	var step *interp.Step
	var mark string
	if !a.Legal {
		step, mark = &a.Refusal.Attempt, tooDear
	} else if step = &a.Steps[0]; len(a.Checks)+len(a.Effects) > 0 {
		mark = risky
	}
	var parts []string
	for i, price := range step.Price {
		for _, l := range step.Lines {
			if l.Extra && l.Pool == price.Name && (l.Kind == "fee" || l.Kind == "cost") {
				price.Value, _ = value.Sub(price.Value, l.Value)
			}
		}
		if value.Sign(price.Value) > 0 {
			parts = append(parts, either(i > 0, word(price.Value), name(value.Amount(price.Value, price.Name))))
		}
	}
	if parts == nil {
		return "free" + mark
	}
	return strings.Join(parts, " + ") + mark
}

// priceReads returns the names of the variables that a move's price may read.
func (s *sheet) priceReads(move *ir.Move) map[string]bool {
	read := map[string]bool{}
	for _, c := range move.Clauses {
		if prices(c.Kind) && c.Kind != ir.Budget {
			for _, v := range ir.Reads(c.Value, s.condition(c, move)) {
				read[v.Name] = true
			}
		}
	}
	return read
}

// changesOwnPrice reports whether a move sets state that its price reads.
func (s *sheet) changesOwnPrice(move *ir.Move) bool {
	read := s.priceReads(move)
	return slices.ContainsFunc(move.Clauses, func(c *ir.Clause) bool { return updates(c.Kind) && read[c.State.Name] })
}

// assumes says what in a column's situation bears on its prices.
func (s *sheet) assumes(move *ir.Move, at situation, length value.Value) string {
	read := s.priceReads(move)
	var notes []string
	if size, _ := s.worth(s.Grid.Size); move.Along != nil && read[s.Builtin.Distance.Name] {
		notes = append(notes, "for a length of 1")
	} else if move.Along == nil && value.Sign(length) > 0 && length != size && length != value.Int(1) {
		notes = append(notes, "for "+word(length)+" "+cmp.Or(s.Grid.Unit, plural(s.cell())))
	}
	for _, a := range at {
		if read[a.name] {
			notes = append(notes, a.words())
		}
	}
	return strings.Join(notes, ", ")
}

func (s *sheet) chartCaption(rows [][]Cell, notes []string) string {
	caption := "The price of one level step into each terrain"
	switch s.Grid.Kind {
	case grid.NoGrid:
		caption = "The price of one step into each terrain"
	case grid.Free:
		caption = "The price of going 1" + prefixed(" ", s.Grid.Unit) + " on the level in each terrain"
	}
	if len(s.Pools) > 0 {
		caption += ", in " + name(s.Pools[0].Name)
	}
	parts := append([]string{caption + ", where the restrictions allow it."}, notes...)
	for _, mark := range [][2]string{{refused, "not allowed"}, {tooDear, "more than there is to spend"}, {risky, "a roll or an effect"}, {"?", "an error in the rules"}} {
		if slices.ContainsFunc(slices.Concat(rows...), func(c Cell) bool { return strings.HasSuffix(c.Lines[0].Text, mark[0]) }) {
			parts = append(parts, mark[0]+"\u00a0means "+mark[1]+".")
		}
	}
	return strings.Join(parts, " ")
}
