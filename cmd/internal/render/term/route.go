package term

import (
	"strings"

	"github.com/rulec/rulec/cmd/internal/render/words"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/board"
)

// Route prints a route's plan, a turn to a line, or else how near the search came.
func (p *Printer) Route(route *interp.Route, m *board.Map) {
	if u := route.Unmet; u != nil {
		p.Printf("--%s stands in the way: %s.\n", u.Condition, u.Message)
	} else if route.Nearest != nil {
		p.nearest(route.Nearest, m)
	} else if !route.Found {
		p.Printf("The mover cannot end a turn anywhere.\n")
	}
	if !route.Found {
		return
	}
	p.Printf("%s\n", p.Paint(Bold, "Plan"))
	var turn []string
	for step := range strings.SplitSeq(route.Plan, "; ") {
		if turn = append(turn, step); step == "end" {
			p.Printf("  %s\n", strings.Join(turn, "; "))
			turn = nil
		}
	}
}

func (p *Printer) nearest(n *interp.Nearest, m *board.Map) {
	switch {
	case n.Distance == 0:
		p.Printf("The mover can get to %s, but cannot end a turn there.\n", m.Name(n.Cell))
	case n.Distance < 0:
		p.Printf("No area that the mover can get to has a way through neighbours to the goal.\n")
	default:
		p.Printf("The nearest that the mover gets is %s, %s short.\n", m.Name(n.Cell), words.Count(n.Distance, words.Cell(m)))
	}
	t := &Table{Indent: "  ", Styles: []Style{Plain, Plain, Faint}}
	for _, o := range n.Obstacles {
		step, line := o.Move+" @"+m.Name(o.To), ""
		if o.Move == "end" {
			step = o.Move
		}
		if o.Place != nil {
			line = o.Place.String()
		}
		t.Add(step, o.Message, line)
	}
	p.Table(t)
}

// Risks prints the checks and effects of a plan, if it has any.
func (p *Printer) Risks(a *interp.Answer) {
	p.Totals(&interp.Answer{Checks: a.Checks, Odds: a.Odds, Effects: a.Effects}, false)
}
