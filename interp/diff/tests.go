package diff

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/lang"
)

func rulesOf(r *interp.Ruleset) *ir.Ruleset { return ir.Open((*ir.Sealed)(r.Program())) }

// Base returns the ruleset that a variant extends, as the variant read it.
func Base(variant *interp.Ruleset) (*interp.Ruleset, error) {
	if !loaded(variant) {
		return nil, errNoRules
	}
	r := rulesOf(variant)
	base := r.Base(r.Files[0])
	if base == nil {
		return nil, fmt.Errorf("%s extends nothing, so it has no base to compare with; name two rulesets, the old one first", r.Files[0].Name)
	}
	return recompile(base.Input(), r, r.ReadSketch)
}

// recompile compiles one of the files of some rules as they were read, or a file of tests that extends
// them. Without a reader of sketches, its tests have no maps.
func recompile(src lang.Source, r *ir.Ruleset, sketch ir.SketchReader) (*interp.Ruleset, error) {
	return interp.Compile(src, func(from, name string, _ bool) (lang.Source, error) {
		switch found, ok := r.Reread(from, name); {
		case ok:
			return found, nil
		case rulefile.IsSketch(name) && sketch != nil:
			return sketch(from, name)
		case from == testsName && !rulefile.IsSketch(name):
			return r.Files[0].Input(), nil
		}
		return lang.Source{}, errors.New("it was not there a moment ago")
	})
}

// testsName is that of a file made of test blocks.
const testsName = "the tests"

// oldTests runs the tests that pass under the old rules against the new ones.
func oldTests(before, after *interp.Ruleset) (Tests, error) {
	result := Tests{Broken: []BrokenTest{}}
	before = withTests(before)
	run, err := before.Test()
	if err != nil {
		return result, err
	}
	var passing []*ir.Test
	for i, test := range run.Tests {
		if len(test.Failures) == 0 {
			passing = append(passing, rulesOf(before).Tests[i])
		}
	}
	result.Run = len(passing)
	oldMaps := func(_, name string) (lang.Source, error) {
		sketch := rulesOf(before).Sketches[name]
		return sketch.Input, sketch.Err
	}
	reasons, err := failures(mapped(passing, func(s *ir.Test) string { return s.Span.Text() }), rulesOf(after), oldMaps)
	for i, block := range passing {
		if reason, broken := reasons[i]; broken {
			result.Broken = append(result.Broken, BrokenTest{block.Name, block.NameSpan.Place(), reason})
		}
	}
	return result, err
}

// vetTests drops each change's test block that the new rules would not pass.
func (c *comparison) vetTests(changes []Change) {
	var tested []*Change
	for i := range changes {
		if changes[i].Test != "" {
			tested = append(tested, &changes[i])
		}
	}
	reasons, err := failures(mapped(tested, func(change *Change) string { return change.Test }), c.m[1].Ruleset, nil)
	for i, change := range tested {
		if err != nil || reasons[i] != "" {
			change.Test = ""
		}
	}
}

// failures puts test blocks in a variant of some rules that changes nothing, and says why each
// fails, by its index. One that names what is not there fails for that reason.
func failures(blocks []string, r *ir.Ruleset, sketch ir.SketchReader) (map[int]string, error) {
	reasons := map[int]string{}
	for len(reasons) < len(blocks) {
		var text strings.Builder
		text.WriteString("ruleset \"Tests\" extends rules\n")
		var kept, starts []int
		for i, block := range blocks {
			if reasons[i] == "" {
				kept, starts = append(kept, i), append(starts, text.Len())
				text.WriteString(block + "\n")
			}
		}
		file := source.NewFile(testsName, text.String())
		lines := mapped(starts, func(offset int) int { line, _ := file.Locate(offset); return line })

		rules, err := recompile(file.Input(), r, sketch)
		if err == nil {
			return reasons, runBlocks(rules, kept, reasons)
		}
		mistakes, _ := errors.AsType[lang.Diagnostics](err)
		known := len(reasons)
		for _, d := range mistakes {
			if i, _ := slices.BinarySearch(lines, d.Line+1); d.File == testsName && i > 0 && reasons[kept[i-1]] == "" {
				reasons[kept[i-1]] = d.Message
			}
		}
		if len(reasons) == known {
			return nil, err
		}
	}
	return reasons, nil
}

func runBlocks(rules *interp.Ruleset, blocks []int, reasons map[int]string) error {
	run, err := rules.Test()
	if err != nil {
		return err
	}
	for i, test := range run.Tests {
		if len(test.Failures) == 0 {
			continue
		}
		d := test.Failures[0]
		switch reasons[blocks[i]] = d.Message; {
		case d.Code == "refused" && len(d.Related) > 0:
			reasons[blocks[i]] = d.Related[0].Message
		case len(d.Related) > 0:
			reasons[blocks[i]] += "; " + d.Related[0].Message
		case d.Code == "expectation" && strings.HasPrefix(d.Message, "expected refusal."):
			expected, _, _ := strings.Cut(d.Message, ", but ")
			reasons[blocks[i]] = expected + ", but the plan is legal"
		}
	}
	return nil
}
