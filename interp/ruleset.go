// Package interp answers movement questions from a rule file.
//
// Call [Load] for a bundled game or a file, then [Ruleset.Cost] to judge a plan, [Ruleset.Eval] for
// a formula, and [Ruleset.Reach] or [Ruleset.Path] on a map from package board. A "no" is an
// answer; errors are for bad input. One that has a place in a file or plan is a *lang.Diagnostic,
// which errors.As finds.
package interp

import (
	"errors"
	"sync"
	"sync/atomic"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/interp/internal/plan"
	"github.com/rulec/rulec/interp/internal/step"
	"github.com/rulec/rulec/lang"
)

// A Ruleset is a compiled game. It is safe for concurrent use.
type Ruleset struct {
	program *lang.Program
	machine *step.Machine
	// players are kept between queries for the results that they remember.
	players  sync.Pool
	prepared atomic.Pointer[preparation]
	// eager has even the smallest search take the shortcuts of large ones, for tests.
	eager bool
	// whole is set for a bundled game, which loads faster without its tests, and gives it with them.
	whole func() (*Ruleset, error)
}

// Load compiles a bundled game by its name, or else a rule file by its path.
func Load(name string) (*Ruleset, error) {
	src, err := rulefile.Open(name)
	if err != nil {
		return nil, err
	}
	if !rulefile.IsBundled(src.Name) {
		return Compile(src, nil)
	}
	program, err := lang.CheckRules(src, rulefile.Resolve)
	if err != nil {
		return nil, err
	}
	r := newRuleset(program)
	r.whole = sync.OnceValues(func() (*Ruleset, error) { return Compile(src, nil) })
	return r, nil
}

// Compile compiles the text of a rule file. With a nil resolver, a variant's base is a bundled
// game or a rule file on disk; pass one of your own to keep text from strangers off the disk.
// The resolver is also asked for each sketch that a test names, and by diff.Base for those of a base.
func Compile(src lang.Source, resolve lang.Resolver) (*Ruleset, error) {
	if resolve == nil {
		resolve = rulefile.Resolve
	}
	program, err := lang.Check(src, resolve)
	if err != nil {
		return nil, err
	}
	r := newRuleset(program)
	r.machine.ReadSketch = func(from, name string) (lang.Source, error) { return resolve(from, name, true) }
	r.machine.Sketches = readSketches(r.machine.Ruleset)
	return r, nil
}

func newRuleset(program *lang.Program) *Ruleset {
	return &Ruleset{program: program, machine: step.New(ir.Open((*ir.Sealed)(program)))}
}

// loaded returns an error for a Ruleset that neither Load nor Compile made.
func (r *Ruleset) loaded() error {
	if r == nil || r.machine == nil {
		return errors.New("there are no rules; get a Ruleset from Load or Compile")
	}
	return nil
}

// Title returns what the rule file calls the game.
func (r *Ruleset) Title() string {
	if r.loaded() != nil {
		return ""
	}
	return r.machine.Title
}

// Program returns the checked rules that r runs.
func (r *Ruleset) Program() *lang.Program { return r.program }

// player lends out a player with nothing set. Give it back with r.players.Put.
func (r *Ruleset) player() *plan.Player {
	if p, ok := r.players.Get().(*plan.Player); ok {
		p.Reset()
		return p
	}
	return plan.NewPlayer(r.machine)
}
