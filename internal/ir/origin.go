package ir

import (
	"github.com/rulec/rulec/internal/source"
)

// MaxFileSize is the most bytes that a rule file and its bases may have together.
const MaxFileSize = 2 << 20

// StackName is that of a file which only stacks others on a game, for one command.
const StackName = "--with"

// Origins ties a ruleset to the text that it came from.
type Origins struct {
	// Imports has each extends and use of every file.
	Imports []Import
	// Module is whether Files[0] is one. Needs are then the names that it takes from a game.
	Module bool
	Needs  []string
	// References are in the order of Files, and then of their uses.
	References []Reference
	// OverriddenInputs gives, for each input that a variant overrides, the text of the domain that
	// it last had in a base. That is empty if it never had one.
	OverriddenInputs map[string]string
}

// IsModuleAlone reports whether an error says only that a module, itself sound, was run without a game.
func IsModuleAlone(err error) bool {
	all := source.DiagnosticsOf(err)
	return len(all) == 1 && all[0].Code == "module-alone"
}

// An Import is a file's mention of another.
type Import struct {
	// At covers the name, and Name is that without its quotes.
	At   source.Span
	Name string
	File *source.File
	// Used tells a use from an extends.
	Used bool
}

// Base returns the file that one extends, or nil.
func (o *Origins) Base(of *source.File) *source.File {
	for _, i := range o.Imports {
		if i.At.File == of && !i.Used {
			return i.File
		}
	}
	return nil
}

// Entry returns the name in a file by which another comes in, however far down. It is zero if there is none.
func (o *Origins) Entry(in *source.File, other string) source.Span {
	leads := map[string]bool{other: true}
	// A file's imports are listed before any import of that file.
	for _, i := range o.Imports {
		if leads[i.File.Name] && i.At.File == in {
			return i.At
		}
		leads[i.At.File.Name] = leads[i.At.File.Name] || leads[i.File.Name]
	}
	return source.Span{}
}

// Reread returns what a file got for a name when the rules were read.
func (o *Origins) Reread(from, name string) (source.Input, bool) {
	for _, i := range o.Imports {
		if i.At.File.Name == from && i.Name == name {
			return i.File.Input(), true
		}
	}
	return source.Input{}, false
}

// Own returns the files whose tests are the ruleset's: its own or, if it only stacks some on a game, those.
func (r *Ruleset) Own() []*source.File {
	own := r.Files[:1:1]
	for _, i := range r.Imports {
		if i.Used && i.At.File == own[0] && own[0].Name == StackName && i.File != r.Base(own[0]) {
			own = append(own, i.File)
		}
	}
	return own
}

// A Reference ties a name where it is written to where it is declared. A declaration's own name
// is not one, but an override refers to what it replaces, and so does each later mention of a
// symbol, property, choice or effect to the first. Names inside a plan's text are left out.
type Reference struct {
	// Kind is the declaration's keyword, or symbol, property, column, parameter, effect or builtin.
	Kind string
	Name string
	// Definition covers the declared name. It is zero for what is built in.
	Use, Definition source.Span
}

// Name returns what to call the ruleset: its file, or the words that stack others on a game.
func (r *Ruleset) Name() string {
	own, base := r.Own(), r.Base(r.Files[0])
	if own[0].Name != StackName || base == nil {
		return own[0].Name
	}
	name := base.Name
	for _, file := range own[1:] {
		name += " " + StackName + " " + file.Name
	}
	return name
}
