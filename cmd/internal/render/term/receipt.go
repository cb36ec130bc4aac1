package term

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp"
)

// Receipt writes how a step's price came about, pool by pool, as in
// "(2 rough + 1 slope) × 4 crawling = 12 movement". A step that costs nothing is "free".
func Receipt(s *interp.Step) string {
	var sums []string
	for _, price := range s.Price {
		lines := slices.DeleteFunc(slices.Clone(s.Lines), func(l interp.Line) bool { return l.Pool != price.Name })
		if len(lines) > 0 || price.Value != (interp.Value{}) {
			sums = append(sums, working(lines)+" = "+value.Amount(price.Value, price.Name))
		}
	}
	if sums == nil {
		return "free"
	}
	return strings.Join(sums, "; ")
}

// working writes the move's own price first, and then what came on top of it.
func working(lines []interp.Line) string {
	// Brackets always open at the very start, so they are counted and put there last.
	var text strings.Builder
	brackets, compound, shaped := 0, false, false
	bracket := func() {
		brackets++
		text.WriteString(")")
	}
	for _, extra := range []bool{false, true} {
		for _, l := range lines {
			if l.Extra != extra {
				continue
			}
			switch empty := text.Len() == 0; l.Kind {
			case "cost", "fee":
				if shaped {
					bracket()
				}
				text.WriteString(term(l, empty))
				compound, shaped = !empty, false
			case "multiplier":
				if empty {
					continue
				}
				if compound {
					bracket()
				}
				text.WriteString(" × " + l.Value.String() + " " + l.Label)
				compound = false
			default:
				if empty {
					text.WriteString("0")
				}
				text.WriteString(", " + Shaping(l))
				shaped = true
			}
		}
	}
	if text.Len() == 0 {
		return "0"
	}
	return strings.Repeat("(", brackets) + text.String()
}

func term(l interp.Line, first bool) string {
	switch {
	case first:
		return l.Value.String() + " " + l.Label
	case value.Sign(l.Value) < 0:
		return " − " + value.Abs(l.Value).String() + " " + l.Label
	default:
		return " + " + l.Value.String() + " " + l.Label
	}
}

// Shaping words a line that rounds or bounds a price.
func Shaping(l interp.Line) string {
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

// Amounts writes the pools that are not 0, as in "3 movement, 1 sweat", or else "nothing".
func Amounts(amounts interp.Values) string {
	var parts []string
	for _, amount := range amounts {
		if amount.Value != (interp.Value{}) {
			parts = append(parts, value.Amount(amount.Value, amount.Name))
		}
	}
	if parts == nil {
		return "nothing"
	}
	return strings.Join(parts, ", ")
}

// Action writes a step as a plan would: the move, its cell, its choices and its facts.
func Action(s *interp.Step) string {
	words := []string{s.Move}
	if s.Cell != nil {
		words = append(words, "@"+s.Cell.String())
	}
	for _, v := range slices.Concat(s.Choices, s.Facts) {
		words = append(words, v.Name+"="+v.Value.String())
	}
	return strings.Join(words, " ")
}
