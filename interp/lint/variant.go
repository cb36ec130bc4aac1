package lint

import (
	"cmp"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/internal/source"
)

// ownShare keeps the findings that a variant answers for: those on its own lines, and those that
// it causes on its base's. The latter move to a line of the variant, since that is the file to mend.
func (s *subject) ownShare(findings []finding, ofBase func() []finding) []finding {
	findings = slices.DeleteFunc(findings, func(f finding) bool { return f.File != s.own.Name && !f.plays })
	if !slices.ContainsFunc(findings, func(f finding) bool { return f.File != s.own.Name }) {
		return findings
	}
	inherited := map[identity]bool{}
	for _, f := range ofBase() {
		inherited[f.identity()] = true
	}
	findings = slices.DeleteFunc(findings, func(f finding) bool { return inherited[f.identity()] })
	for i := range findings {
		f := &findings[i]
		if f.File == s.own.Name {
			continue
		}
		if s.added(f.File) {
			f.Related = append(f.Related, source.Related{Place: s.m.Entry(s.own, f.File).Place(), Message: "that file is added here"})
			continue
		}
		shows := source.Related{Place: f.Place, Message: "it shows on this line of the base, which is sound without the variant"}
		if own := slices.IndexFunc(f.Related, func(r source.Related) bool { return r.File == s.own.Name }); own >= 0 {
			f.Place = f.Related[own].Place
			f.Related = slices.Delete(f.Related, own, own+1)
		} else {
			f.Place = s.cause(f.near).Place()
		}
		f.Related, f.Fix = append(f.Related, shows), ""
	}
	return findings
}

// added reports whether a file comes in by a use of the one that is checked, and not with its base.
func (s *subject) added(file string) bool {
	at := s.m.Entry(s.own, file)
	return slices.ContainsFunc(s.m.Imports, func(i ir.Import) bool { return i.At == at && i.Used })
}

// leaveBundled moves what lies in a bundled file, which nobody can open or mend, to the line that brings that in.
func (r *Report) leaveBundled(rules *ir.Ruleset) {
	if len(rules.Files) == 0 || rulefile.IsBundled(rules.Files[0].Name) {
		return
	}
	entry := func(bundled string) source.Place {
		for _, file := range slices.Backward(rules.Files) {
			if at := rules.Entry(file, bundled); at.File != nil && !rulefile.IsBundled(file.Name) {
				return at.Place()
			}
		}
		return source.Place{File: rules.Files[0].Name}
	}
	for i := range r.Findings {
		if f := &r.Findings[i]; rulefile.IsBundled(f.File) {
			f.Related = slices.Insert(slices.Clone(f.Related), 0, source.Related{Place: f.Place, Message: "it shows on this line of the base"})
			f.Place, f.Fix = entry(f.File), ""
		}
	}
	for i := range r.Sampled {
		if gap := &r.Sampled[i]; rulefile.IsBundled(gap.File) {
			gap.Place, gap.Message = entry(gap.File), gap.Message+" (at "+gap.String()+")"
		}
	}
}

// cause returns the variant's own line that is most likely behind a finding: one of the clauses,
// something that they read, or else the name of its base.
func (s *subject) cause(near []*ir.Clause) source.Span {
	if i := slices.IndexFunc(near, func(c *ir.Clause) bool { return c.Span.File == s.own || s.added(c.Span.File.Name) }); i >= 0 {
		return near[i].Span
	}
	var found source.Span
	consider := func(at source.Span) {
		if found.File == nil && at.File != nil && (at.File == s.own || s.added(at.File.Name)) {
			found = at
		}
	}
	for _, c := range near {
		for _, root := range []*ir.Expr{c.Value, c.When} {
			root.Walk(func(e *ir.Expr) bool {
				switch e.Op {
				case ir.OpVar:
					consider(e.Var.NameSpan)
				case ir.OpLookup:
					consider(e.Table.NameSpan)
				}
				consider(e.Span)
				return found.File == nil
			})
		}
	}
	return cmp.Or(found, s.m.Entry(s.own, s.m.Files[1].Name))
}
