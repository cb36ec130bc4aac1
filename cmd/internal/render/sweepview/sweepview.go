// Package sweepview holds the answers of several rulesets for each value of an input, which show how a game
// is balanced. A [Result] writes itself as a table, as CSV or as a chart.
package sweepview

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp"
)

// A Result has a series for each ruleset, and in it a point for each value.
type Result struct {
	Input  string   `json:"input"`
	Plan   string   `json:"plan,omitempty"`
	To     string   `json:"to,omitempty"`
	Series []Series `json:"series"`
	// Noun is "cell" or "area".
	Noun string `json:"-"`
	// Notes name the settings that some ruleset does not have, and so went without.
	Notes []string `json:"notes"`
	// Turns is how many a search may take.
	Turns int `json:"-"`
	// Ranked says that the values are the names of profiles, the best first.
	Ranked bool `json:"-"`
}

// A Series is one ruleset's answers.
type Series struct {
	Rules  string  `json:"rules"`
	Unit   string  `json:"unit"`
	Points []Point `json:"points"`

	grid  grid.Kind
	pools []string
	rolls bool
}

// NewSeries returns a series without points, for the rules that a user calls by that name.
func NewSeries(name string, r *ir.Ruleset) Series {
	s := Series{Rules: name, Unit: r.Grid.Unit, grid: r.Grid.Kind, rolls: len(r.Rolls) > 0}
	for _, pool := range r.Pools {
		s.pools = append(s.pools, pool.Name)
	}
	return s
}

// A Point is the answer at one value. It has either a Reach or a Price.
type Point struct {
	Value interp.Value `json:"value"`
	*Reach
	*Price
	// Odds are the plan's, or those of getting to the place.
	*interp.Odds
}

// Rank puts the points of every series in the order of the first one's, the best first: by chance, and then
// by how far the mover gets or how little the plan costs.
func (r *Result) Rank() {
	first := r.Series[0].Points
	order := make([]int, len(first))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return first[i].compare(&first[j]) })
	for i, s := range r.Series {
		r.Series[i].Points = nil
		for _, at := range order {
			r.Series[i].Points = append(r.Series[i].Points, s.Points[at])
		}
	}
}

func (p *Point) compare(q *Point) int {
	none := big.NewRat(-1, 1)
	byChance := cmp.Or(q.chance(), none).Cmp(cmp.Or(p.chance(), none))
	switch {
	case p.Reach != nil:
		return cmp.Or(byChance, value.Compare(q.Farthest, p.Farthest), q.Cells-p.Cells)
	case p.Legal != q.Legal:
		return map[bool]int{true: -1, false: 1}[p.Legal]
	case !p.Legal:
		return q.Refusal.Step - p.Refusal.Step
	}
	return cmp.Or(byChance, p.Turns-q.Turns, slices.CompareFunc(p.Cost, q.Cost, func(a, b interp.Named) int { return value.Compare(a.Value, b.Value) }))
}

// hasOdds reports whether the chances are worth showing.
func (r *Result) hasOdds() bool {
	return r.To != "" || r.Plan != "" && slices.ContainsFunc(r.Series, func(s Series) bool { return s.rolls })
}

// chance returns a point's, or nil if it has none or its plan is refused.
func (p *Point) chance() *big.Rat {
	if p.Odds == nil || p.Price != nil && !p.Legal {
		return nil
	}
	return p.ChanceExact
}

// A Reach is how far a mover gets.
type Reach struct {
	// Farthest is from the start, in cells, and Distance the same in the grid's unit. On a free grid
	// they are measured in a straight line, to a hundredth of a cell.
	Farthest interp.Value `json:"farthest"`
	Distance interp.Value `json:"distance"`
	// Cells counts where a turn can end, the start included.
	Cells int `json:"cells"`
}

// A Price is the judgement of the plan. Its totals stop before a refused step.
type Price struct {
	Legal   bool            `json:"legal"`
	Cost    interp.Values   `json:"cost"`
	Turns   int             `json:"turns"`
	Refusal *interp.Refusal `json:"refusal"`
}
