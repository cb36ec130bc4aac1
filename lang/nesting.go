package lang

import "slices"

// An opening is a bracket or an operator in front of a value, on which the grammar recurses.
type opening struct {
	token
	// awaits is the word or sign that must still come for it, if any.
	awaits string
}

// unfinished returns the openings that are still open after some tokens, the innermost last. It
// stops early, at the index that it returns, if they pile up higher than the grammar may recurse.
func unfinished(tokens []token) (open []opening, at int) {
	closeWhile := func(test func(opening) bool) {
		for len(open) > 0 && test(open[len(open)-1]) {
			open = open[:len(open)-1]
		}
	}
	for ; at < len(tokens) && len(open) < maxDepth; at++ {
		switch t, word := tokens[at], terminalOf(tokens[at]); {
		case t.kind == tokenOpen:
			open = append(open, opening{t, closerOf(t)})
		case word == "if":
			open = append(open, opening{t, "then"})
		case t.kind == tokenOperator && (at == 0 || !endsValue(tokens[at-1])):
			open = append(open, opening{token: t})
		case t.kind == tokenComma || t.kind == tokenClose || word == "then" || word == "else":
			if closeWhile(func(o opening) bool { return o.awaits == "" }); len(open) > 0 && open[len(open)-1].awaits == word {
				open[len(open)-1].awaits = map[string]string{"then": "else"}[word]
				closeWhile(func(o opening) bool { return o.awaits == "" && o.kind == tokenOpen })
			}
		case t.kind == tokenOperator && word != "^":
			joins := word == "and" || word == "or"
			closeWhile(func(o opening) bool {
				return o.awaits == "" && o.text != "if" && (joins || o.text == "-" || o.text == "+")
			})
		}
	}
	return open, at
}

// completed returns the start of an expression with whatever it lacks, in tokens that cover nothing.
func completed(start []token) []token {
	all, value := slices.Clone(start), token{kind: tokenNumber}
	if len(all) == 0 || !endsValue(all[len(all)-1]) {
		all = append(all, value)
	}
	open, _ := unfinished(start)
	for _, o := range slices.Backward(open) {
		switch o.awaits {
		case "":
		case "then":
			all = append(all, token{kind: tokenOperator, text: "then"}, value)
			fallthrough
		case "else":
			all = append(all, token{kind: tokenOperator, text: "else"}, value)
		default:
			all = append(all, token{kind: tokenClose, text: o.awaits})
		}
	}
	return all
}
