package starter

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rulec/rulec/cmd/internal/render"
	"github.com/rulec/rulec/cmd/internal/render/term"
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/notation"
	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/lang"
)

// mostTries bounds how many moves, inputs or terrains of a base are tried for a house rule.
const mostTries = 12

// A draft is a variant in the making. Its house rules are found by trying them on the base.
type draft struct {
	path  string
	base  *interp.Ruleset
	rules *ir.Ruleset
	// move is a plain way to travel, which pays price from pool.
	move  *ir.Move
	pool  *ir.Pool
	price value.Value

	declarations, tests string
}

// Variant returns a variant to be saved at path, whose base is a bundled game or a rule file. It
// holds two house rules with their tests, to show how they are written: one changes something that
// the base has, and one adds something. Either is left out where the base has nothing that suits it.
func Variant(path string, ruleset *interp.Ruleset) (File, error) {
	d := &draft{path: path, base: ruleset, rules: render.Rules(ruleset)}
	extends, err := reference(path, d.rules.Files[0].Name)
	if err != nil {
		return File{}, err
	}
	d.declarations = fmt.Sprintf("# House rules for %s\nruleset \"%s\" extends %s\n\n%s",
		strings.TrimSuffix(term.Clean(d.rules.Title), ".")+".", title(path), extends, d.guide())
	if _, err := d.compile("", ""); err != nil {
		return File{}, err
	}
	if !d.findMove() {
		return File{Text: d.declarations}, nil
	}
	if !d.raiseInput() && !d.raiseTerrain() {
		d.raiseAllowance()
	}
	plan := d.addCondition()
	return File{d.declarations + d.tests, plan}, nil
}

// reference returns what follows "extends" in the file at path.
func reference(path, base string) (string, error) {
	if rulefile.IsBundled(base) {
		_, name, _ := strings.Cut(base, ":")
		return strings.TrimSuffix(name, rulefile.Extension), nil
	}
	folder, err := filepath.Abs(filepath.Dir(path))
	if err == nil {
		base, err = filepath.Abs(base)
	}
	if err != nil {
		return "", err
	}
	if relative, err := filepath.Rel(folder, base); err == nil {
		base = relative
	}
	if base = filepath.ToSlash(base); strings.ContainsAny(base, `"\`) || term.Clean(base) != base {
		return "", fmt.Errorf("extends cannot name %q; rename that file", base)
	}
	return `"` + base + `"`, nil
}

// guide is a comment that says how to write a variant, and names what there is to change.
func (d *draft) guide() string {
	paragraphs := []string{`Every rule of the base holds here too. Write "override" before a declaration to replace the base's, "remove" to drop one, and anything else to add to them.`}
	for i, names := range [][]string{ir.Names(d.rules.Moves), ir.Names(d.rules.Inputs), ir.Names(d.rules.Terrains)} {
		if len(names) > 0 {
			paragraphs = append(paragraphs, []string{"Moves: ", "Inputs: ", "Terrain: "}[i]+source.List(names, "and")+".")
		}
	}
	var b strings.Builder
	for _, paragraph := range paragraphs {
		for _, line := range term.Wrap(paragraph, 78) {
			b.WriteString("# " + line + "\n")
		}
	}
	return b.String()
}

func (d *draft) compile(declaration, test string) (*interp.Ruleset, error) {
	return interp.Compile(lang.Source{Name: d.path, Data: []byte(d.declarations + declaration + d.tests + test)}, nil)
}

// add keeps a house rule if every test passes with it.
func (d *draft) add(declaration, test string) bool {
	variant, err := d.compile(declaration, test)
	if err != nil {
		return false
	}
	run, err := variant.Test()
	if err != nil || slices.ContainsFunc(run.Tests, func(t interp.TestResult) bool { return len(t.Failures) > 0 }) {
		return false
	}
	d.declarations, d.tests = d.declarations+declaration, d.tests+test
	return true
}

// findMove picks the first move that goes somewhere, at a price, with nothing set.
func (d *draft) findMove() bool {
	for _, move := range first(d.rules.Moves) {
		a, err := d.base.Totals(nil, move.Name)
		if err != nil || !a.Legal || value.Sign(a.Length) == 0 {
			continue
		}
		for _, pool := range d.rules.Pools {
			if price := a.Cost.Get(pool.Name); value.Sign(price) > 0 {
				d.move, d.pool, d.price = move, pool, price
				return true
			}
		}
	}
	return false
}

// repeats returns how often the move fits in a turn, or 0 if there is no end in sight.
func (d *draft) repeats(settings ...string) int {
	a, err := d.base.Totals(nil, notation.Step{Name: d.move.Name, Times: 200, Settings: settings}.String())
	if err != nil || a.Legal {
		return 0
	}
	return a.Refusal.Step - 1
}

// raiseInput overrides the default of the first number that lets the mover go further.
func (d *draft) raiseInput() bool {
	before := d.repeats()
	for _, input := range first(d.rules.Inputs) {
		if !input.Domain.IsRange() || input.Default.Op != ir.OpConst {
			continue
		}
		x := input.Default.Value
		for range 4 {
			x, _ = value.Add(x, input.Domain.Step)
			if after := d.repeats(notation.Setting(input.Name, x)); after > before && d.add(
				fmt.Sprintf("\n# Everyone is faster: %s was %s.\noverride input %[1]s: %[3]s = %s\n", input.Name, input.Default.Value, &input.Domain, x),
				fmt.Sprintf("\ntest \"a turn holds %d steps, where it held %d\" {\n  plan \"%s x%[1]d\"\n  expect legal\n  plan \"%[3]s x%d\"\n  expect not legal\n}\n",
					after, before, d.move.Name, after+1)) {
				return true
			}
		}
	}
	return false
}

// raiseTerrain doubles the cost of a terrain, and prefers one that is not the default.
func (d *draft) raiseTerrain() bool {
	terrains := first(d.rules.Terrains)
	for _, t := range slices.Concat(terrains[1:], terrains[:1]) {
		cost, plan := d.rules.TerrainProperties[0].Values[t.Symbol], d.move.Name+" terrain="+t.Name
		a, err := d.base.Totals(nil, plan)
		if err != nil || !a.Legal || cost.Op != ir.OpConst || cost.Span.File != t.Span.File || t.Span.File == nil || value.Sign(a.Cost.Get(d.pool.Name)) == 0 {
			continue
		}
		properties := t.Span.File.Text[cost.Span.End:t.Span.End]
		if d.add(
			fmt.Sprintf("\n# Twice as hard to cross as it was.\noverride terrain %s = %s%s\n", t.Name, twice(cost.Value), properties),
			fmt.Sprintf("\ntest \"%s costs double\" {\n  plan \"%s\"\n  expect cost.%s == %s\n}\n", t.Name, plan, d.pool.Name, twice(a.Cost.Get(d.pool.Name)))) {
			return true
		}
	}
	return false
}

// raiseAllowance doubles one that is a plain number.
func (d *draft) raiseAllowance() {
	if has := d.pool.Allowance; has != nil && has.Op == ir.OpConst && d.pool.Recovers == nil {
		d.add(fmt.Sprintf("\n# Twice as much to spend.\noverride pool %s = %s\n", d.pool.Name, twice(has.Value)),
			fmt.Sprintf("\ntest \"a turn has twice the %s\" {\n  expect left.%[1]s == %s\n}\n", d.pool.Name, twice(has.Value)))
	}
}

// addCondition adds an input that doubles the cost of crossing ground, and returns a plan to show it.
func (d *draft) addCondition() (plan string) {
	var on []string
	for _, move := range d.rules.Moves {
		if move == d.move || slices.ContainsFunc(move.Clauses, d.paysForGround) {
			on = append(on, move.Name)
		}
	}
	scope := "on " + strings.Join(on, ", ")
	if d.pool.Index > 0 {
		scope = "of " + d.pool.Name + " " + scope
	}
	for _, name := range []string{"wounded", "exhausted", "burdened"} {
		plan = d.move.Name + " " + name + "=true"
		if d.add(
			fmt.Sprintf("\n# Whether the mover is %s.\ninput %[1]s = false\n\n# Someone %[1]s pays double.\nmultiplier %[1]s = 2 %s when %[1]s\n", name, scope),
			fmt.Sprintf("\ntest \"the %s pay double\" {\n  plan \"%s\"\n  expect cost.%s == %s\n  plan \"%s\"\n  expect cost.%[3]s == %[6]s\n}\n",
				name, d.move.Name, d.pool.Name, d.price, plan, twice(d.price))) {
			return plan
		}
	}
	return d.move.Name
}

func (d *draft) paysForGround(c *ir.Clause) bool {
	return c.Kind == ir.Cost && c.Pool == d.pool && slices.Contains(ir.Reads(c.Value), d.rules.Builtin.Terrain)
}

// twice leaves an overflow to fail the test that it is written into.
func twice(x value.Value) value.Value {
	x, _ = value.Add(x, x)
	return x
}

func first[T any](list []T) []T { return list[:min(len(list), mostTries)] }
