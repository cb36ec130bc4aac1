package source

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// An Option is a part of a question that a message tells the reader to give or to change. Pass it to
// [Errorf] or [Phrasef] as an argument, and never write a flag into a message, so that a program
// that is not asked by flags can [Respell] it.
type Option struct {
	// Name is the flag's, without dashes.
	Name string
	// Value is as the flag takes it, or empty.
	Value string
}

// Flag returns the option of that name, with no value.
func Flag(name string) Option { return Option{Name: name} }

// With returns the option with a value.
func (o Option) With(format string, args ...any) Option {
	return Option{o.Name, fmt.Sprintf(format, args...)}
}

// String returns the option as it is typed into a shell. Commas alone, as in a cell, go without quotes:
// PowerShell passes them on to a program.
func (o Option) String() string {
	if rest := strings.ReplaceAll(o.Value, ",", ""); rest != "" && !needsNoQuotes(rest) {
		return "--" + o.Name + " " + ShellWord(o.Value)
	}
	return strings.TrimSpace("--" + o.Name + " " + o.Value)
}

// A Phrase is a message, or a part of one, that knows which options it names. It serves as an error
// that has no place.
type Phrase struct {
	text    string
	options []Option
}

// Phrasef formats a phrase. Options come from the arguments that are options or phrases.
func Phrasef(format string, args ...any) Phrase {
	p := Phrase{text: fmt.Sprintf(format, args...)}
	for _, arg := range args {
		switch arg := arg.(type) {
		case Option:
			p.options = append(p.options, arg)
		case Phrase:
			p.options = append(p.options, arg.options...)
		}
	}
	return p
}

// Error returns the text, with options as flags.
func (p Phrase) Error() string { return p.text }

// At returns the phrase as a diagnostic.
func (p Phrase) At(place Place, severity Severity, code string) *Diagnostic {
	return &Diagnostic{Place: place, Severity: severity, Code: code, Message: p.text, options: p.options}
}

// A Spelling writes an option as the users of some program give it.
type Spelling func(Option) string

// Respell returns an error's text and copies of its diagnostics, never nil, with the options that
// they name in another spelling.
func Respell(err error, spell Spelling) (string, Diagnostics) {
	p, _ := errors.AsType[Phrase](err)
	all, list := slices.Clone(p.options), Diagnostics{}
	for _, d := range DiagnosticsOf(err) {
		respelled := *d
		respelled.Message = spell.apply(d.Message, d.options)
		all, list = append(all, d.options...), append(list, &respelled)
	}
	return spell.apply(err.Error(), all), list
}

func (spell Spelling) apply(text string, options []Option) string {
	var pairs []string
	// The longest come first, since one option may begin another.
	for _, o := range slices.SortedFunc(slices.Values(options), func(a, b Option) int { return len(b.String()) - len(a.String()) }) {
		pairs = append(pairs, o.String(), spell(o))
	}
	return strings.NewReplacer(pairs...).Replace(text)
}
