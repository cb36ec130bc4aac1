package term

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rulec/rulec/cmd/internal/render/words"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp"
)

// Answer prints the judgement of a plan: its steps, a refusal if there is one, and the totals.
// With explain, every number comes with its file and line.
func (p *Printer) Answer(a *interp.Answer, explain bool) {
	p.Steps(a, explain)
	if len(a.Steps) > 0 || a.Refusal != nil {
		p.Printf("\n")
	}
	if r := a.Refusal; r != nil {
		p.Printf("%s at step %d, %s: %s\n", p.Paint(Bad, "Refused"), r.Step, r.Attempt.Move, r.Message)
		if r.Place != nil {
			p.Printf("%s says so:\n", p.Paint(Bold, r.Place.String()))
			p.Excerpt(*r.Place, Bad)
		}
		if len(a.Steps) == 0 {
			return
		}
		p.Printf("\nUp to there: %s\n", summary(a))
	} else {
		p.Printf("%s %s\n", p.Paint(Good, "Legal:"), summary(a))
	}
	p.Totals(a, explain)
}

func summary(a *interp.Answer) string {
	text := words.Price(a.Cost)
	switch {
	case a.Length == interp.Value{}:
	case a.Unit != "":
		text += ", " + value.Amount(a.Length, a.Unit)
	default:
		text += fmt.Sprintf(", a distance of %s", a.Length)
	}
	return text + ", in " + words.Count(a.Turns, "turn")
}

// Steps prints a row for each run of like steps, and one for a refused step.
func (p *Printer) Steps(a *interp.Answer, explain bool) {
	t := &Table{Header: []string{"step", "turn", "phase", "move", "price"}}
	phased := slices.ContainsFunc(a.Steps, hasPhase) || a.Refusal != nil && hasPhase(a.Refusal.Attempt)
	describe := func(s *interp.Step) [4]string {
		r := words.NewReceipt(s, phased)
		return [4]string{strconv.Itoa(s.Turn), r.Phase, r.Action, r.Sums()}
	}
	// add puts the steps that are forced before or after a step around its row.
	add := func(s *interp.Step, number string, cells [4]string, explain bool) {
		for _, f := range words.InOrder(s) {
			if f.Cause.Line == 0 {
				t.Add(append([]string{number}, cells[:]...)...)
				notes(t, s, explain)
				continue
			}
			row := describe(&f.Step)
			if row[2] = "↳ " + row[2]; f.Stopped != "" {
				row[3] = "stopped: " + f.Stopped
			}
			if t.Add(append([]string{""}, row[:]...)...); explain {
				t.Note("forced by " + cite(f.Cause))
			}
			notes(t, &f.Step, explain)
		}
	}
	for i := 0; i < len(a.Steps); {
		s, cells, run := &a.Steps[i], describe(&a.Steps[i]), 1
		alike := func(next *interp.Step) bool {
			return s.Forced == nil && next.Forced == nil && describe(next) == cells && (!explain || slices.Equal(sources(s), sources(next)))
		}
		for i+run < len(a.Steps) && alike(&a.Steps[i+run]) {
			run++
		}
		number := strconv.Itoa(i + 1)
		if i += run; run > 1 {
			number += "-" + strconv.Itoa(i)
			if cells[3] != "free" {
				cells[3] += " each"
			}
		}
		add(s, number, cells, explain)
	}
	if r := a.Refusal; r != nil {
		cells := describe(&r.Attempt)
		if r.Price != nil {
			cells[3] += ": refused"
		} else {
			cells[3] = "refused"
		}
		add(&r.Attempt, strconv.Itoa(r.Step), cells, explain && r.Price != nil)
	}
	p.Table(t)
}

func hasPhase(s interp.Step) bool { return s.Phase != "turn" || s.PhaseNumber > 0 }

func notes(t *Table, s *interp.Step, explain bool) {
	if explain {
		for _, line := range sources(s) {
			t.Note(line)
		}
	}
}

// sources lists each number of a step beside the line that gave it.
func sources(s *interp.Step) []string {
	var what, where []string
	add := func(text string, at source.Place) {
		what, where = append(what, text), append(where, cite(at))
	}
	for _, item := range words.NewReceipt(s, false).Items {
		if add(item.String(), item.Place); item.Origin != nil && (item.Origin.Line != item.Place.Line || item.Origin.File != item.Place.File) {
			add("", *item.Origin)
		}
	}
	for _, c := range s.Changes {
		add(c.Name+" becomes "+c.Value.String(), c.Place)
	}
	for _, e := range s.Effects {
		add("effect "+e.Name+" "+e.Value.String(), e.Place)
	}
	widest := 0
	for _, text := range what {
		widest = max(widest, Width(text))
	}
	for i, text := range what {
		what[i] = text + strings.Repeat(" ", widest-Width(text)+2) + where[i]
	}
	return what
}

func cite(at source.Place) string {
	return fmt.Sprintf("%s:%d  %s", at.File, at.Line, source.Clip(strings.TrimSpace(at.Source)))
}

// Totals prints what is left, the chance, the checks, the effects, the state and the reports.
func (p *Printer) Totals(a *interp.Answer, explain bool) {
	t := &Table{Indent: "  ", Styles: []Style{Faint}}
	add := func(name string, parts []string) {
		if len(parts) > 0 {
			t.Add(name, strings.Join(parts, ", "))
		}
	}
	add("left", left(a))
	if len(a.Checks) > 0 && a.ChanceExact != nil {
		t.Add("chance", words.Chance(a.ChanceExact))
	}
	for i, c := range a.Checks {
		text := fmt.Sprintf("%s, at step %d", words.Check(c.Name, c.Target), c.Step)
		if c.Roll != nil {
			text += ": " + words.Roll(&c)
		}
		if explain {
			text += "  " + cite(c.Place)
		}
		if i == 0 {
			t.Add("checks", text)
		} else {
			t.Add("", text)
		}
		if explain && c.Roll != nil {
			t.Add("", "  "+cite(c.Roll.Place))
		}
	}
	add("effects", pairs(a.Effects))
	add("state", pairs(notable(a, explain)))
	add("reports", pairs(a.Reports))
	p.Table(t)
}

// notable returns the state worth a reader's time. Unless all is wanted, that leaves out what is 0
// or false and was set by no step.
func notable(a *interp.Answer, all bool) interp.Values {
	set := map[string]bool{}
	for i := range a.Steps {
		for _, s := range words.InOrder(&a.Steps[i]) {
			for _, c := range s.Changes {
				set[c.Name] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(a.State), func(v interp.Named) bool {
		return (v.Value == interp.Value{} || v.Value == interp.Bool(false)) && !set[v.Name] && (!all || v.Name == "facing")
	})
}

func left(a *interp.Answer) (parts []string) {
	for _, now := range a.Left {
		text := value.Amount(now.Value, now.Name)
		i := slices.IndexFunc(a.LeftInTurn, func(turn interp.Named) bool { return turn.Name == now.Name })
		switch {
		case i < 0:
			text += " this phase"
		case a.LeftInTurn[i].Value != now.Value:
			text += " this phase (" + a.LeftInTurn[i].Value.String() + " this turn)"
		case now.Value == interp.Value{} && a.Cost.Get(now.Name) == interp.Value{}:
			continue // a pool that this mover does not have
		}
		parts = append(parts, text)
	}
	return parts
}

func pairs(values interp.Values) (parts []string) {
	for _, v := range values {
		parts = append(parts, v.Name+" "+v.Value.String())
	}
	return parts
}
