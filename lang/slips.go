package lang

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/source"
)

// A slip is a habit from a rulebook, a word processor or another language, with the advice that it gets.
type slip struct {
	kind slipKind
	// written lists its spellings or, for a pattern, is the example by which the code names it.
	written []string
	// meant is the fix, where that is always the same.
	meant string
	code  string
	// advice may hold {written} and {meant}.
	advice string
}

type slipKind uint8

const (
	foreignOperator slipKind = iota // the line is read as if it said what was meant
	foreignWord                     // between two values, in any letter case
	strayOperator                   // where no value can use it
	pattern
)

const inPlaceOf = "write `{meant}` in place of `{written}`"

var slips = [...]slip{
	{foreignOperator, []string{"&&", "&"}, "and", codeOperator, inPlaceOf},
	{foreignOperator, []string{"||", "|"}, "or", codeOperator, inPlaceOf},
	{foreignOperator, []string{"!"}, "not", codeOperator, inPlaceOf},
	{foreignOperator, []string{"="}, "==", codeOperator, inPlaceOf + " to compare two values"},
	{foreignOperator, []string{"==="}, "==", codeOperator, inPlaceOf},
	{foreignOperator, []string{"<>", "!=="}, "!=", codeOperator, inPlaceOf},
	{foreignOperator, []string{"=>"}, ">=", codeOperator, inPlaceOf},
	{foreignOperator, []string{"=<"}, "<=", codeOperator, inPlaceOf},
	{foreignOperator, []string{"**"}, "^", codeOperator, inPlaceOf},

	{foreignWord, []string{"is", "equals"}, "==", codeOperator, inPlaceOf},
	{foreignWord, []string{"mod"}, "%", codeOperator, inPlaceOf},
	{foreignWord, []string{"elif", "elseif"}, "else if", codeOperator, inPlaceOf},

	{strayOperator, []string{"?"}, "", codeOperator, "write `if A then B else C` in place of `A ? B : C`"},
	{strayOperator, []string{":", ":="}, "", codeSyntax, "`{written}` cannot stand here; a colon comes only after the name of an input, state, choice or feature"},
	{strayOperator, []string{"+=", "-="}, "", codeOperator, "write = in place of `{written}`: costs and fees add up by themselves, and `add heat = 1` adds to a state"},
	{strayOperator, []string{"..."}, "..", codeOperator, "a range has two full stops, as in 1..6"},
	{strayOperator, []string{".."}, "", codeSyntax, "a range cannot stand here: it follows a colon, as in `input speed: 1..12`; to test a number write `x >= 1 and x <= 3`"},
	{strayOperator, []string{"if"}, "when", codeSyntax, "`if` cannot follow a value: end a clause with `when` and its condition, or write if … then … else …"},
	{strayOperator, []string{"then", "else"}, "", codeSyntax, "this `{written}` is out of place; write if … then … else …"},

	{pattern, []string{"AND", "2 x 3", "2 x3"}, "", codeOperator, inPlaceOf},
	{pattern, []string{"unless"}, "", codeSyntax, "write `when not (…)` in place of `unless …`"},
	{pattern, []string{"1 to 6"}, "..", codeOperator, "write `..` in place of `to`, as in 1..6"},
	{pattern, []string{"1…6"}, "..", codeCharacter, "`…` is a typeset ellipsis; write a range with two full stops, as in 1..6"},
	{pattern, []string{"1–6"}, "-", codeCharacter, "`{written}` is a typeset dash; write - to subtract, or .. for a range"},
	{pattern, []string{"½"}, "", codeCharacter, "write `{written}` with plain digits, as in 1/2 or distance ^ 2"},
	{pattern, []string{"1 1/2"}, "", codeNumber, "for a whole number and a fraction, write `{meant}`"},
	{pattern, []string{"1,5"}, "", codeDecimalComma, "a number has no comma in it: write decimals with a full stop, as in `{meant}`, and thousands with nothing between"},
	{pattern, []string{"[0,5, 1]"}, "", codeDecimalComma, "`{written}` could be one number or two; write `{meant}` for one, or put a space after the comma for two"},
	{pattern, []string{"5ft"}, "", codeUnit, "a number stands alone, without `{written}`: write `{meant}` (a unit belongs in the grid, multiplying needs *, and a name starts with a letter)"},
	{pattern, []string{"5 ft"}, "", codeUnit, "a number stands alone, without `{written}`: write `{meant}` (a unit belongs in the grid, and multiplying needs *)"},
	{pattern, []string{"50%"}, "", codeUnit, "% gives the remainder of a division; for a percentage write `{meant}`"},
	{pattern, []string{"= 50%"}, "", codeUnit, "a multiplier is a plain number, such as 0.5 for half the cost or 1.5 for half as much again; " + inPlaceOf},
	{pattern, []string{"= ×2"}, "", codeOperator, "a multiplier is a plain number, with no sign for times; " + inPlaceOf},
	{pattern, []string{"= x2"}, "", codeUnknown, "a multiplier is a plain number, with no sign for times; " + inPlaceOf},
	{pattern, []string{"2d6"}, "", codeDice, `rules never roll dice; for the odds of a roll write chance("{written}", 10), or call for one with check "name" = 10`},
	{pattern, []string{"“a”"}, "", codeQuotes, `these are curly quotes, as word processors write them; write straight double quotes: "{written}"`},
	{pattern, []string{"'a'"}, "", codeQuotes, `these are single quotes; write straight double quotes: "{written}"`},
	{pattern, []string{"#7a6"}, "", codeQuotes, `# starts a comment, so a colour needs quotes: "{written}"`},
	{pattern, []string{"7 // 2"}, "", codeOperator, "`//` means nothing here; to divide and round down write floor(a / b), and start a comment with #"},
	{pattern, []string{"// a"}, "", codeOperator, "a comment starts with # and runs to the end of the line; write # in place of `{written}`"},
}

// slipOf returns the slip of that kind and spelling, or nil.
func slipOf(kind slipKind, written string) *slip {
	for i := range slips {
		if s := &slips[i]; s.kind == kind && slices.Contains(s.written, written) {
			return s
		}
	}
	return nil
}

// like returns the slip that an example stands for.
func like(example string) *slip { return slipOf(pattern, example) }

// A reportFunc is errorf, or a parser's fail.
type reportFunc func(at source.Span, code, format string, args ...any) *complaint

// report gives the advice. meant is the fix, or "" for the slip's own.
func (s *slip) report(to reportFunc, at source.Span, written, meant string) *complaint {
	if meant == "" {
		meant = s.meant
	}
	d := to(at, s.code, "%s", strings.NewReplacer("{written}", source.Clip(written), "{meant}", source.Clip(meant)).Replace(s.advice))
	d.Fix = meant
	return d
}

// ownOperator returns the operator of this language that a sign stands for.
func ownOperator(sign string) string {
	if s := slipOf(foreignOperator, sign); s != nil {
		return s.meant
	}
	return sign
}

// reportForeign reports each operator of another language. The line stays sound.
func (p *parser) reportForeign(tokens []token) {
	for _, t := range tokens {
		if t.kind != tokenOperator || ownOperator(t.text) == t.text {
			continue
		}
		d := slipOf(foreignOperator, t.text).report(p.errorf, p.span(t), t.text, "")
		if !source.IsOperatorWord(d.Fix) {
			continue
		}
		if t.start > 0 && !strings.ContainsRune(" \t([&|!", rune(p.file.Text[t.start-1])) {
			d.Fix = " " + d.Fix
		}
		if !strings.HasPrefix(p.file.Text[t.end:], " ") {
			d.Fix += " "
		}
	}
}
