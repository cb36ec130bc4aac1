package web

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulec/rulec/cmd/internal/render/words"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/interp"
)

type step struct {
	// When is the turn and phase, as far as they are worth saying.
	When   string `json:"when"`
	Action string `json:"action"`
	Price  string `json:"price"`
	Lines  []line `json:"lines"`
}

// A line is one number or consequence of a step. Place is its clause, and Origin the declaration behind that.
type line struct {
	Sign   string        `json:"sign"`
	Label  string        `json:"label"`
	Pool   string        `json:"pool"`
	Place  *source.Place `json:"place"`
	Origin *source.Place `json:"origin"`
}

// receipts leaves out each next and end at which nothing happens. A forced step follows its cause.
func receipts(a *interp.Answer, phased bool) []step {
	const most = 300
	steps, before := []step{}, []interp.Consequence(nil)
	for i := range a.Steps {
		for _, s := range words.InOrder(&a.Steps[i]) {
			if len(steps) == most {
				return append(steps, step{Action: "and " + words.Count(len(a.Steps)-i, "more step"), Lines: []line{}})
			}
			s.Facts = nil
			r := words.NewReceipt(&s.Step, phased)
			lines := priceLines(r)
			if s.Cause.Line == 0 {
				lines = append(lines, checkLines(a, i+1)...)
			} else {
				r.Action, lines = "↳ "+r.Action, slices.Insert(lines, 0, line{Sign: "↳", Label: "forced", Place: &s.Cause})
			}
			if s.Stopped != "" {
				lines = append(lines, line{Sign: "✕", Label: s.Stopped})
			}
			lines, before = append(lines, consequenceLines(&s.Step, before)...), s.Changes
			if len(lines) == 0 && s.Forced == nil && (s.Move == "next" || s.Move == "end") {
				continue
			}
			when := r.Phase
			if a.Turns > 1 {
				when = strings.TrimSuffix(fmt.Sprint("turn ", s.Turn, " · ", r.Phase), " · ")
			}
			steps = append(steps, step{when, r.Action, words.Price(r.Price), lines})
		}
	}
	return steps
}

// priceLines names pools only where a step draws on several.
func priceLines(r words.Receipt) []line {
	lines := []line{}
	several := slices.ContainsFunc(r.Items, func(item words.Item) bool { return item.Pool != r.Items[0].Pool })
	for _, item := range r.Items {
		if !several {
			item.Pool = ""
		}
		lines = append(lines, line{item.Sign + item.Amount, item.Label, item.Pool, &item.Place, item.Origin})
	}
	return lines
}

func checkLines(a *interp.Answer, number int) (lines []line) {
	for _, c := range a.Checks {
		if c.Step == number {
			lines = append(lines, line{Sign: "⚠", Label: words.Check(c.Name+" check", c.Target), Place: &c.Place})
		}
		if c.Step == number && c.Roll != nil {
			lines = append(lines, line{Sign: "⚄", Label: words.Roll(&c), Place: &c.Roll.Place})
		}
	}
	return lines
}

// consequenceLines leaves out state that is set to what the step before set it to.
func consequenceLines(s *interp.Step, before []interp.Consequence) (lines []line) {
	for _, e := range s.Effects {
		lines = append(lines, line{Sign: "⚠", Label: e.Name + " " + e.Value.String(), Place: &e.Place})
	}
	for _, c := range s.Changes {
		if !slices.ContainsFunc(before, func(old interp.Consequence) bool { return old.Name == c.Name && old.Value == c.Value }) {
			lines = append(lines, line{Sign: "→", Label: c.Name + " is " + c.Value.String(), Place: &c.Place})
		}
	}
	return lines
}
