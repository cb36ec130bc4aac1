package service

import (
	"github.com/rulec/rulec/cmd/internal/render"
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/lang"
)

// Rules name a ruleset.
type Rules struct {
	// File is a rule file or a bundled game.
	File string `json:"file"`
	// Texts stand in for File and for its bases on disk, by their names. Any other is read as it is saved.
	Texts map[string]string `json:"texts"`
	// With are modules and variants to add.
	With []string `json:"with"`
	// Compiled, if not nil, takes the place of File and Texts, for rules that come from elsewhere, such as git.
	Compiled *interp.Ruleset `json:"-"`
}

type rulesKey struct {
	file  string
	texts Digest
}

// compiled are rules with their warnings.
type compiled struct {
	rules    *interp.Ruleset
	warnings lang.Diagnostics
}

func withWarnings(r *interp.Ruleset, err error) (compiled, error) {
	if err != nil {
		return compiled{}, err
	}
	return compiled{r, r.Program().Warnings()}, nil
}

// Ruleset compiles some rules.
func (j *Job) Ruleset(rules Rules) (*interp.Ruleset, error) {
	if rules.Compiled != nil && len(rules.With) > 0 {
		return j.use(withWarnings(j.stack(rules.Compiled, rules.With)))
	} else if rules.Compiled != nil {
		return j.use(withWarnings(rules.Compiled, nil))
	}
	return j.use(j.rulesets.get(rulesKey{rules.File, DigestOf(rules.Texts, rules.With)}, func(o *origin) (compiled, error) {
		src, resolve, err := j.sources(rules, o)
		if err != nil {
			return compiled{}, err
		}
		if game, ok := rulefile.GameOf(src); ok {
			return withWarnings(interp.Load(game.Name)) // quicker, as it leaves the tests until they are run
		}
		return withWarnings(interp.Compile(src, resolve))
	}))
}

// stack adds files to rules that are compiled already, as those were read.
func (s *Service) stack(rules *interp.Ruleset, with []string) (*interp.Ruleset, error) {
	r := render.Rules(rules)
	game := r.Files[0].Name
	src, resolve, err := s.sources(Rules{File: game, With: with}, &origin{})
	if err != nil {
		return nil, err
	}
	return interp.Compile(src, func(from, name string, path bool) (lang.Source, error) {
		if from == src.Name && name == game {
			return r.Files[0].Input(), nil
		} else if found, ok := r.Reread(from, name); ok {
			return found, nil
		}
		return resolve(from, name, path)
	})
}

// use notes that an answer rests on some rules.
func (j *Job) use(c compiled, err error) (*interp.Ruleset, error) {
	if err != nil {
		return nil, err
	}
	for _, file := range render.Rules(c.rules).Files {
		j.inputs[file.Name] = true
	}
	j.warnings = append(j.warnings, c.warnings...)
	return c.rules, nil
}

// Draft returns as much of some rules as can be made out in spite of their mistakes. It cannot be run.
func (j *Job) Draft(rules Rules) (*lang.Draft, error) {
	src, resolve, err := j.sources(rules, &origin{})
	if err != nil {
		return nil, err
	}
	draft, _ := lang.Inspect(src, resolve)
	return draft, nil
}

// Proofread adds to the warnings those of a rule file that is laid out or shown, and not compiled.
func (j *Job) Proofread(src lang.Source) {
	tree, _ := lang.Parse(src) // its mistakes are not this question's
	j.warnings = append(j.warnings, lang.Warnings(tree)...)
}

// sources returns the text of some rules, and the way to their bases. It notes in o what is read.
func (s *Service) sources(rules Rules, o *origin) (lang.Source, lang.Resolver, error) {
	watch := func(path string) { o.changed = append(o.changed, s.files.Watch(path, ir.MaxFileSize)) }
	unsaved := func(src lang.Source, err error) (lang.Source, error) {
		if text, ok := rules.Texts[src.Name]; ok && src.Name != "" {
			src.Data, err = []byte(text), nil
		}
		o.bytes += int64(len(src.Data))
		return src, err
	}
	named := func(name string) (lang.Source, error) {
		watch(name)
		return unsaved(s.files.Rules(name))
	}
	resolve := func(from, base string, path bool) (lang.Source, error) {
		switch {
		case !path:
			return rulefile.Resolve(from, base, false)
		case from == ir.StackName:
			return named(base)
		}
		watch(rulefile.BasePath(from, base))
		return unsaved(s.files.Base(from, base))
	}
	if len(rules.With) > 0 {
		return rulefile.Stack(rules.File, rules.With), resolve, nil
	}
	src, err := named(rules.File)
	return src, resolve, err
}
