package plan

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/notation"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
)

// stray returns the error for a command's stray word, with what to write if the rules show what was meant.
func (r *resolver) stray(command *notation.Command) error {
	first, word := strings.TrimSuffix(command.Word.Text(), ","), strings.TrimSuffix(command.Stray.Text(), ",")
	i, err := Pick("move", first, r.words)
	second, notStep := Pick("move", word, r.words)
	if count := strings.Trim(first, "xX×"); err != nil && notStep == nil && isCount(count) {
		return notation.Errorf(command.Word, "the count comes after the move, as in \"%s x%s\"", r.words[second], source.Clip(count))
	}
	if err != nil {
		return source.Errorf(command.Word, "unknown-name", "%v", err)
	}
	var move *ir.Move
	if i < len(r.m.Moves) {
		move = r.m.Moves[i]
	}
	const quotes = "with quotes around the plan on a command line"
	var advice string
	count := strings.TrimRight(word, "xX×")
	switch meant := r.assignmentsFor(word, move); {
	case notStep == nil:
		advice = "Put ; between steps, " + quotes + ": \"" + r.words[i] + "; " + r.words[second] + "\""
	case isCount(count):
		advice = "To repeat it, write x" + source.Clip(count)
	case move == nil && (strings.EqualFold(word, "turn") || strings.EqualFold(word, "phase")):
		advice = "Write end alone to end the turn, and next alone to end the phase"
	case meant != nil:
		advice = "Write " + source.List(meant, "or")
	case r.board != nil:
		advice = "Say where to go with @X,Y, and put ; between steps, " + quotes
	default:
		advice = "Write x3 to repeat a step, name=value for a fact such as rise=1, and ; between steps, " + quotes
	}
	return notation.Errorf(command.Stray, "%q cannot follow %s. %s", source.Clip(word), r.words[i], advice)
}

func isCount(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// assignmentsFor lists the ways to write as name=value a word that is a name, a value, or name:value.
func (r *resolver) assignmentsFor(word string, move *ir.Move) (meant []string) {
	b := &r.m.Builtin
	name, given, _ := strings.Cut(word, ":")
	isWord := func(x value.Value) bool { return strings.EqualFold(x.String(), word) }
	for _, v := range Settable(r.m, move) {
		mapGives := r.board != nil && (v.Role == ir.Ground || v.Role == ir.Fact)
		if mapGives || v == b.Move || behind(v) && v.Figure == nil || strings.HasPrefix(v.Name, "crossed.") {
			continue
		}
		symbols, named := symbolsOf(v, move), strings.EqualFold(v.Name, name) || strings.HasSuffix(v.Name, "."+name)
		switch i := slices.IndexFunc(symbols, isWord); {
		case i >= 0:
			meant = append(meant, v.Name+"="+symbols[i].String())
		case named && given != "":
			meant = append(meant, v.Name+"="+source.Clip(given))
		case named && v.Type.Kind == value.Boolean:
			meant = append(meant, v.Name+"=true")
		case named:
			meant = append(meant, v.Name+"=…")
		}
	}
	return meant
}
