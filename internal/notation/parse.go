// Package notation is how plans are written. It knows no ruleset. Call [Parse] to read a plan, and
// [Write] for the text of one.
package notation

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/source"
)

// The limits of a plan: its size in bytes, and its steps with their repeats.
const (
	MaxBytes = 4 << 20
	MaxSteps = 100_000
)

// A Plan is steps as written. It knows no ruleset.
type Plan struct {
	Commands []Command
	// Trailing are the assignments after the last step.
	Trailing []Assignment
}

// A Command is one move, next or end, with its repeats.
type Command struct {
	Word        source.Span
	Repeats     int
	Targets     []Target
	Assignments []Assignment
	// Stray is the first word that is no part of a step. The player refuses it, as only the rules can
	// tell what it was meant to be.
	Stray source.Span
}

// A Target is a cell to step to, or a named place.
type Target struct {
	Span source.Span
	Cell grid.Cell
	Name string
}

// An Assignment is name=value.
type Assignment struct {
	Name, Value source.Span
	// Alone is whether it stood by itself, before the step that it is listed with.
	Alone bool
}

// Parse reads the plan that a span covers.
func Parse(text source.Span) (*Plan, error) {
	if text.End-text.Start > MaxBytes {
		return nil, source.Errorf(source.Span{}, "limit", "the plan: %v", source.TooLarge(MaxBytes))
	}
	p := parser{file: text.File, at: text.Start, end: text.End}
	for p.skipBlanks(); p.at < p.end; p.skipBlanks() {
		if err := p.item(); err != nil {
			return nil, err
		}
	}
	if err := p.finishCommand(); err != nil {
		return nil, err
	}
	p.plan.Trailing = p.command.Assignments
	return &p.plan, nil
}

// Text returns a span over text that comes from no file, under a name such as "plan".
func Text(name, text string) source.Span { return source.NewFile(name, text).Span(0, len(text)) }

type parser struct {
	file    *source.File
	at, end int
	plan    Plan
	command Command
	steps   int
	// alone counts the assignments of command that are already marked as standing alone.
	alone int
}

func (p *parser) peek() (rune, int) { return utf8.DecodeRuneInString(p.file.Text[p.at:p.end]) }

func (p *parser) take(while func(rune) bool) source.Span {
	start := p.at
	for r, n := p.peek(); n > 0 && while(r); r, n = p.peek() {
		p.at += n
	}
	return p.file.Span(start, p.at)
}

func (p *parser) accept(want rune) bool {
	r, n := p.peek()
	if r == want {
		p.at += n
	}
	return r == want
}

func endsCommand(r rune) bool { return r == ';' || r == '\n' || r == '\r' }
func blank(r rune) bool       { return (unicode.IsSpace(r) || r == '\uFEFF') && !endsCommand(r) }
func inWord(r rune) bool      { return !blank(r) && !endsCommand(r) && r != '=' && r != '@' }

func (p *parser) skipBlanks() {
	p.take(blank)
	if p.accept('#') {
		p.take(func(r rune) bool { return r != '\n' && r != '\r' })
	}
}

// Errorf returns a mistake in a plan.
func Errorf(at source.Span, format string, args ...any) error {
	return source.Errorf(at, "bad-plan", format, args...)
}

func (p *parser) item() error {
	switch r, n := p.peek(); {
	case endsCommand(r):
		p.at += n
		return p.finishCommand()
	case r == '@':
		return p.target()
	case r == '=':
		return Errorf(p.file.Span(p.at, p.at+1), "this = has no name before it; write name=value, as in rise=1")
	}
	word := p.take(inWord)
	if p.take(blank); p.accept('=') {
		return p.assignment(word)
	}
	if p.command.Word.File == nil {
		p.command.Word = word
		return nil
	}
	if p.command.Stray.File != nil {
		return nil
	}
	return p.repeat(word)
}

func (p *parser) assignment(name source.Span) error {
	p.take(blank)
	a := Assignment{Name: name}
	if p.accept('"') {
		if a.Value = p.take(func(r rune) bool { return r != '"' }); !p.accept('"') {
			return Errorf(a.Value, "this text has no closing \"")
		}
	} else if a.Value = p.take(func(r rune) bool { return !blank(r) && !endsCommand(r) }); a.Value.Text() == "" {
		return Errorf(name, "%s= needs a value after it", source.Clip(name.Text()))
	}
	p.command.Assignments = append(p.command.Assignments, a)
	return nil
}

func (p *parser) repeat(word source.Span) error {
	text, move := word.Text(), source.Clip(p.command.Word.Text())
	count := strings.TrimLeft(text, "xX×*")
	if count == "" { // "x 2"
		digits := p.take(unicode.IsDigit)
		count, word.End = digits.Text(), max(word.End, digits.End)
	}
	if count == "" || strings.Trim(count, "-.,0123456789") != "" {
		p.command.Stray = word
		return nil
	}
	n, err := strconv.Atoi(count)
	switch {
	case count == text && strings.Contains(text, ","):
		return Errorf(word, "a cell has @ before it, as in \"%s @%s\"", move, source.Clip(text))
	case count == text:
		return Errorf(word, "a bare number means nothing here; write x%s to repeat %s, distance=%[1]s to go that far, or @X,Y for a cell", source.Clip(text), move)
	case n > MaxSteps:
		return tooLong(word)
	case err != nil || n < 1:
		return Errorf(word, "a step is repeated a whole number of times, from x1 up")
	case p.command.Repeats > 0:
		return Errorf(word, "%s is already repeated; give one count", move)
	}
	p.command.Repeats = n
	return nil
}

func tooLong(at source.Span) error {
	return source.Errorf(at, "limit", "this plan is past the limit of %d steps, repeats included", MaxSteps)
}

func (p *parser) target() error {
	start := p.at
	p.at++
	quoted := p.accept('"')
	text := p.take(func(r rune) bool { return quoted && r != '"' && r != '\n' || !quoted && inWord(r) }).Text()
	if quoted && !p.accept('"') {
		return Errorf(p.file.Span(start, p.at), "this name has no closing \"")
	} else if !quoted && strings.HasSuffix(text, ",") { // "@3, 4"
		p.take(blank)
		text += p.take(inWord).Text()
	}
	t := Target{Span: p.file.Span(start, p.at)}
	if p.command.Word.File == nil {
		return Errorf(t.Span, "say how to get there, as in \"walk %s\"", source.Clip(t.Span.Text()))
	}
	xs, ys, pair := strings.Cut(text, ",")
	x, errX := strconv.ParseInt(xs, 10, 32)
	y, errY := strconv.ParseInt(ys, 10, 32)
	switch {
	case pair && errX == nil && errY == nil:
		t.Cell = grid.Cell{X: int(x), Y: int(y)}
	case text == "" || !quoted && (pair || errX == nil):
		return Errorf(t.Span, "write a cell as @X,Y: its column and row, counted from 0, as in @3,4")
	default:
		t.Name = text
	}
	p.command.Targets = append(p.command.Targets, t)
	return nil
}

func (p *parser) finishCommand() error {
	command := &p.command
	if command.Word.File == nil {
		for ; p.alone < len(command.Assignments); p.alone++ {
			command.Assignments[p.alone].Alone = true
		}
		return nil
	}
	if command.Repeats > 0 && command.Targets != nil {
		return Errorf(command.Word, "give either a count or cells, not both: each @X,Y is one step")
	}
	command.Repeats = max(command.Repeats, len(command.Targets), 1)
	if p.steps += command.Repeats; p.steps > MaxSteps {
		return tooLong(command.Word)
	}
	p.plan.Commands = append(p.plan.Commands, *command)
	p.command, p.alone = Command{}, 0
	return nil
}
