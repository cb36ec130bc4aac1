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
	// Compiled, if not nil, takes the place of both, for rules that come from elsewhere, such as git.
	Compiled *interp.Ruleset `json:"-"`
}

type rulesKey struct {
	file  string
	texts Digest
}

// Ruleset compiles some rules.
func (j *Job) Ruleset(rules Rules) (r *interp.Ruleset, err error) {
	if r = rules.Compiled; r == nil {
		r, err = j.rulesets.get(rulesKey{rules.File, DigestOf(rules.Texts)}, func(o *origin) (*interp.Ruleset, error) {
			src, resolve, err := j.sources(rules, o)
			if err != nil {
				return nil, err
			}
			if game, ok := rulefile.GameOf(src); ok {
				return interp.Load(game.Name) // quicker, as it leaves the tests until they are run
			}
			return interp.Compile(src, resolve)
		})
	}
	if err != nil {
		return nil, err
	}
	j.use(r)
	return r, nil
}

// use notes that an answer rests on a ruleset.
func (j *Job) use(r *interp.Ruleset) {
	for _, file := range render.Rules(r).Files {
		j.inputs[file.Name] = true
	}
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
	watch(rules.File)
	src, err := unsaved(s.files.Rules(rules.File))
	return src, func(from, base string, path bool) (lang.Source, error) {
		if !path {
			return rulefile.Resolve(from, base, false)
		}
		watch(rulefile.BasePath(from, base))
		return unsaved(s.files.Base(from, base))
	}, err
}
