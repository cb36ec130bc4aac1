package words

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/notation"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp"
)

// A Receipt says what a step was, and how its price came about.
type Receipt struct {
	// Phase has its number if it repeats. It is empty where the phase is not worth saying.
	Phase string
	// Action is the step as a plan would write it: the move, its cell, its choices and its facts.
	Action string
	Price  interp.Values
	Items  []Item
}

// An Item is one number of a price. Place is its clause, and Origin, if not nil, the declaration behind that.
type Item struct {
	// Sign is "+", "−" or "×", and Amount what follows it. Both are empty where a price is rounded or bounded.
	Sign, Amount string
	Label, Pool  string
	Place        source.Place
	Origin       *source.Place
	// extra marks what comes on top of the move's own price.
	extra bool
}

// NewReceipt words a step. Unless phased is set, it names only a phase that repeats.
func NewReceipt(s *interp.Step, phased bool) Receipt {
	r := Receipt{Action: s.Move, Price: s.Price}
	if s.PhaseNumber > 0 {
		r.Phase = fmt.Sprint(s.Phase, " ", s.PhaseNumber)
	} else if phased {
		r.Phase = s.Phase
	}
	if s.Cell != nil {
		r.Action += " " + notation.At(*s.Cell, s.CellName)
	}
	for _, v := range slices.Concat(s.Choices, s.Facts) {
		r.Action += " " + v.Name + "=" + v.Value.String()
	}
	for _, l := range s.Lines {
		item := Item{Sign: "+", Amount: l.Value.String(), Label: l.Label, Pool: l.Pool, Place: l.Place, Origin: l.Origin, extra: l.Extra}
		switch {
		case l.Kind == "multiplier":
			item.Sign = "×"
		case l.Kind != "cost" && l.Kind != "fee":
			item.Sign, item.Amount, item.Label = "", "", adjustment(l)
		case value.Sign(l.Value) < 0:
			item.Sign, item.Amount = "−", value.Abs(l.Value).String()
		}
		r.Items = append(r.Items, item)
	}
	return r
}

// InOrder returns a step among those that are forced around it, as they happen. Its own Cause is empty.
func InOrder(s *interp.Step) []interp.ForcedStep {
	earlier := 0
	for earlier < len(s.Forced) && s.Forced[earlier].Earlier {
		earlier++
	}
	return slices.Insert(slices.Clone(s.Forced), earlier, interp.ForcedStep{Step: *s})
}

// adjustment words a line that rounds or bounds a price.
func adjustment(l interp.Line) string {
	switch {
	case l.Extra && l.Kind == "maximum":
		return "cut to " + l.Label
	case l.Kind == "minimum":
		return "at least " + l.Value.String() + " " + l.Label
	case l.Kind == "maximum":
		return "at most " + l.Value.String() + " " + l.Label
	}
	text := strings.TrimSuffix(strings.Replace(l.Kind, "round", "rounded", 1), " nearest")
	if l.Value != value.Int(1) {
		text += " to a multiple of " + l.Value.String()
	}
	return text
}

// String writes an item on its own: "2 rough", "-1 road", "× 4 crawling" or "rounded up".
func (i Item) String() string {
	if i.Sign == "" {
		return i.Label
	}
	return map[string]string{"−": "-", "×": "× "}[i.Sign] + i.Amount + " " + i.Label
}

// Sums writes the price pool by pool, as in "(2 rough + 1 slope) × 4 crawling = 12 movement", or else "free".
func (r Receipt) Sums() string {
	var sums []string
	for _, price := range r.Price {
		items := slices.DeleteFunc(slices.Clone(r.Items), func(i Item) bool { return i.Pool != price.Name })
		if len(items) > 0 || price.Value != (interp.Value{}) {
			sums = append(sums, sum(items)+" = "+value.Amount(price.Value, price.Name))
		}
	}
	if sums == nil {
		return "free"
	}
	return strings.Join(sums, "; ")
}

// sum writes the move's own price first, and then what came on top of it.
func sum(items []Item) string {
	// Brackets always open at the very start, so they are counted and put there last.
	var text strings.Builder
	brackets, compound, adjusted := 0, false, false
	for _, extra := range []bool{false, true} {
		for _, item := range items {
			switch empty, factor := text.Len() == 0, item.Sign == "×"; {
			case item.extra != extra, factor && empty:
			case item.Sign == "":
				if adjusted = true; empty {
					text.WriteString("0")
				}
				text.WriteString(", " + item.Label)
			case empty:
				text.WriteString(item.String())
			default:
				if factor && compound || !factor && adjusted {
					brackets++
					text.WriteString(")")
				}
				text.WriteString(" " + item.Sign + " " + item.Amount + " " + item.Label)
				compound, adjusted = !factor, adjusted && factor
			}
		}
	}
	if text.Len() == 0 {
		return "0"
	}
	return strings.Repeat("(", brackets) + text.String()
}
