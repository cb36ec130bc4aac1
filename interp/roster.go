package interp

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/mapfile"
	"github.com/rulec/rulec/internal/notation"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/lang"
)

// The limits of a roster.
const (
	maxRosterBytes = 4 << 20
	maxRosterRows  = 10_000
)

// A Profile is a character, or a type of unit.
type Profile struct {
	Name string `json:"name"`
	Doc  string `json:"doc"`
	// Settings are name=value, for a plan or a [Query].
	Settings []string `json:"settings"`
}

// Profiles are some in the order in which they were written.
type Profiles []Profile

// Find returns the first of that name, in any letter case.
func (all Profiles) Find(name string) (Profile, error) {
	names := make([]string, len(all))
	for i, p := range all {
		if names[i] = p.Name; source.Fold(p.Name) == source.Fold(name) {
			return p, nil
		}
	}
	advice := "declare one in the rules with profile, or give a roster"
	if near := source.Nearest(name, names); near != "" {
		advice = fmt.Sprintf("did you mean %q?", source.Clip(near))
	} else if len(all) > 0 {
		advice = "write " + source.List(names, "or")
	}
	return Profile{}, fmt.Errorf("there is no profile %q; %s", source.Clip(name), advice)
}

// Profiles returns those that the rules declare.
func (r *Ruleset) Profiles() Profiles {
	if r.loaded() != nil {
		return Profiles{}
	}
	return profilesOf(r.machine.Ruleset)
}

func profilesOf(r *ir.Ruleset) Profiles {
	all := Profiles{}
	for _, p := range r.Profiles {
		settings := []string{}
		for _, g := range p.Given {
			settings = append(settings, notation.Setting(g.Var.Name, g.Value))
		}
		all = append(all, Profile{p.Name, p.Doc, settings})
	}
	return all
}

// Roster reads profiles from a CSV or TSV file, with names in its first column and inputs as its
// headings. The warnings name the columns that it leaves out. Its error is a [lang.Diagnostics].
func (r *Ruleset) Roster(src lang.Source) (_ Profiles, warnings lang.Diagnostics, _ error) {
	if err := r.loaded(); err != nil {
		return nil, nil, err
	}
	s := &roster{file: src.Name, inputs: r.machine.Inputs, named: map[string]source.Place{}}
	if err := mapfile.EachRow(src, maxRosterBytes, s.take); err != nil {
		d, _ := errors.AsType[*source.Diagnostic](err)
		s.fail(d.Place, "%s", d.Message)
	} else {
		s.read()
	}
	if s.mistakes != nil {
		return nil, nil, s.mistakes
	}
	return s.profiles, s.warnings, nil
}

// A roster is a spreadsheet that is being read.
type roster struct {
	file   string
	inputs []*ir.Var
	// header is the first row that names an input, and columns has the input under each of its cells, or nil.
	header  []mapfile.Field
	columns []*ir.Var
	rows    [][]mapfile.Field
	named   map[string]source.Place

	profiles           Profiles
	mistakes, warnings lang.Diagnostics
}

func (s *roster) fail(at source.Place, format string, args ...any) {
	const most = 20
	if len(s.mistakes) < most {
		s.mistakes = append(s.mistakes, &source.Diagnostic{Place: at, Severity: source.Error, Code: "bad-roster", Message: fmt.Sprintf(format, args...)})
	}
}

// take passes over empty rows and rules, over titles above the headings, and over the headings where they come again.
func (s *roster) take(row []mapfile.Field) bool {
	for len(row) > 0 && row[len(row)-1].Text == "" {
		row = row[:len(row)-1]
	}
	sameText := func(a, b mapfile.Field) bool { return a.Text == b.Text }
	switch {
	case len(row) == 0, len(row) == 1 && strings.Trim(row[0].Text, "`-=_* ") == "", s.header != nil && slices.EqualFunc(row, s.header, sameText):
	case s.header == nil:
		if slices.ContainsFunc(row[1:], s.isInput) || s.isInput(row[0]) && slices.ContainsFunc(row, s.isName) {
			s.header = slices.Clone(row)
		}
	case len(s.rows) == maxRosterRows:
		s.fail(row[0].Place(), "this roster has more than the limit of %d rows", maxRosterRows)
		return false
	default:
		s.rows = append(s.rows, slices.Clone(row))
	}
	return true
}

func (s *roster) isInput(f mapfile.Field) bool { return s.input(f.Text) != nil }
func (s *roster) isName(f mapfile.Field) bool  { return source.Fold(f.Text) == "name" && !s.isInput(f) }

// input returns the one that a heading such as "Fly speed (ft)" means, or nil.
func (s *roster) input(heading string) (found *ir.Var) {
	heading, _, _ = strings.Cut(heading, "(")
	heading = strings.TrimRight(heading, " ?:")
	folded := source.Fold(strings.ReplaceAll(heading, "-", " "))
	for _, v := range s.inputs {
		if v.Name == heading || found == nil && source.Fold(v.Name) == folded {
			found = v
		}
	}
	return found
}

func (s *roster) read() {
	switch {
	case s.mistakes != nil:
		return
	case s.header == nil && s.inputs == nil:
		s.fail(source.Place{File: s.file}, "these rules have no input that a roster could give a value")
		return
	case s.header == nil:
		s.fail(source.Place{File: s.file}, "no row has the headings: a column of names, and then inputs such as %s", source.List(ir.Names(s.inputs), "or"))
		return
	case s.rows == nil:
		s.fail(s.header[0].Place(), "there is nobody under these headings")
		return
	}
	names := len(s.header)
	for _, row := range append(s.rows, s.header) {
		names = min(names, slices.IndexFunc(row, func(f mapfile.Field) bool { return f.Text != "" }))
	}
	if i := slices.IndexFunc(s.header, s.isName); i >= 0 {
		names = i
	}
	if s.readHeader(names); s.mistakes == nil {
		for _, row := range s.rows {
			s.readRow(row, names)
		}
	}
}

// readHeader matches the columns but that of the names with inputs.
func (s *roster) readHeader(names int) {
	if v := s.input(s.header[names].Text); v != nil && v.Type.Kind != value.Symbol && v.Type.Kind != value.Text {
		s.fail(s.header[names].Place(), "a roster's first column holds names, but this is the input %s; put a column of names before it", v.Name)
	}
	var unused []string
	var first source.Place
	s.columns = make([]*ir.Var, len(s.header))
	for i, f := range s.header {
		switch v := s.input(f.Text); {
		case i == names:
		case v != nil && slices.Contains(s.columns, v):
			s.fail(f.Place(), "two columns give %s; remove or rename one", v.Name)
		case v != nil:
			s.columns[i] = v
		case f.Text != "":
			text := fmt.Sprintf("%q", source.Clip(f.Text))
			if near := source.Nearest(f.Text, ir.Names(s.inputs)); near != "" {
				text += " (did you mean " + near + "?)"
			}
			if unused = append(unused, text); first.Line == 0 {
				first = f.Place()
			}
		}
	}
	if unused != nil {
		s.warnings = append(s.warnings, &source.Diagnostic{
			Place: first, Severity: source.Warning, Code: "roster-column", Message: "left out, since the rules have no such input: " + source.List(unused, "and"),
		})
	}
}

func (s *roster) readRow(row []mapfile.Field, names int) {
	name, p := row[min(names, len(row)-1)], Profile{Settings: []string{}}
	if names < len(row) {
		p.Name = name.Text
	}
	switch first, twice := s.named[source.Fold(p.Name)]; {
	case p.Name == "":
		s.fail(name.Place(), "this row has no name")
	case twice:
		s.fail(name.Place(), "%q is on line %d too; give each row a name of its own", source.Clip(p.Name), first.Line)
	default:
		s.named[source.Fold(p.Name)] = name.Place()
	}
	for i, f := range row {
		switch {
		case f.Text == "", i == names:
		case i >= len(s.columns) || s.header[i].Text == "":
			s.fail(f.Place(), "this cell has no heading above it; give its column one or, if a comma has split a cell in two, put that cell in quotes")
			return
		case s.columns[i] != nil:
			if x, err := cellValue(s.columns[i], f.Text); err != nil {
				s.fail(f.Place(), "%s of %s cannot be %q: %v", s.columns[i].Name, source.Clip(p.Name), source.Clip(f.Text), err)
			} else {
				p.Settings = append(p.Settings, notation.Setting(s.columns[i].Name, x))
			}
		}
	}
	s.profiles = append(s.profiles, p)
}

// cellValue reads a value as a spreadsheet writes it.
func cellValue(v *ir.Var, text string) (x value.Value, err error) {
	folded := source.Fold(text)
	switch v.Type.Kind {
	case value.Boolean:
		truth := slices.Contains([]string{"true", "yes", "y", "1", "x", "✓"}, folded)
		if !truth && !slices.Contains([]string{"false", "no", "n", "0"}, folded) {
			return x, errors.New("write true or false")
		}
		x = value.Bool(truth)
	case value.Number:
		if _, after, _ := strings.Cut(text, ","); len(after) == 3 && !strings.HasPrefix(text, "0") {
			return x, errors.New("the comma may mark thousands or decimals; leave it out, or write a full stop")
		}
		if x, err = value.Parse(strings.NewReplacer(",", ".", "−", "-").Replace(strings.TrimPrefix(text, "+"))); err != nil {
			return x, errors.New("write a plain number, without a unit")
		}
	case value.Symbol:
		for _, symbol := range v.Type.Symbols {
			if symbol.String() == text || x == (value.Value{}) && source.Fold(symbol.String()) == folded {
				x = symbol
			}
		}
		x = cmp.Or(x, value.Sym(text))
	default:
		if strings.Contains(text, `"`) {
			return x, errors.New("a text cannot hold a quote")
		}
		x = value.Str(text)
	}
	if !v.Domain.Contains(x) {
		return x, fmt.Errorf("its values are %s", &v.Domain)
	}
	return x, nil
}
