package lang_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/rulec/rulec/lang"
)

// numbered repeats a format n times, giving it 1 and 0, then 2 and 1, and so on.
func numbered(n int, format string) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, format+"%.0[1]s", "", i+1, i)
	}
	return b.String()
}

func TestLimits(t *testing.T) {
	for name, c := range map[string]struct{ file, limit string }{
		"size":           {strings.Repeat("#\n", 1<<20+1), "2 MiB"},
		"brackets":       {"let a = " + strings.Repeat("(", 100_000) + "1" + strings.Repeat(")", 100_000), "100"},
		"signs":          {"let a = " + strings.Repeat("-", 5000) + "1", "2000"},
		"sum":            {"let a = 1" + strings.Repeat("+1", 5000), "2000"},
		"words":          {"let a = 1" + strings.Repeat("+1", 900_000), "300000"},
		"fields":         {"let a = terrain" + strings.Repeat(".a", 5000), "2000"},
		"chain":          {"let a0 = 1\n" + numbered(5000, "let a%[2]d = a%[3]d\n"), "2000"},
		"chain backward": {numbered(5000, "let a%[3]d = a%[2]d\n") + "let a5000 = 1", "2000"},
		"declarations":   {numbered(20_001, "pool p%[2]d\n"), "20000"},
		"doubling":       {"let a0 = 1\n" + numbered(60, "let a%[2]d = a%[3]d + a%[3]d\n"), "100000"},
		"many uses":      {"let a0 = 1\n" + numbered(12, "let a%[2]d = a%[3]d + a%[3]d\n") + numbered(9, "report r%[2]d = a12\n"), "100000"},
		"squaring":       {"let f0(x) = x + x\n" + numbered(9, "let f%[2]d(x) = f%[3]d(f%[3]d(x))\n") + "let a = f9(1)", "100000"},
		"unused results": {"let z(a, b) = 1\nlet f0(x) = x\n" + numbered(60, "let f%[2]d(x) = z(f%[3]d(x), f%[3]d(x))\n") + "let a = f60(1)", "1000000"},
		"properties":     {"terrain t = 1 { p0 = 1\n" + numbered(60, "p%[2]d = terrain.p%[3]d + from.p%[3]d\n") + "}", "100000"},
		"left":           {"pool p0 = 1\n" + numbered(60, "pool p%[2]d = left.p%[3]d + left.p%[3]d\n"), "100000"},
		"rules by moves": {"pool p\n" + numbered(3000, "move m%[2]d {}\nrule r%[2]d { cost = 1 }\n"), "1000000"},
		"pools by moves": {numbered(3000, "move m%[2]d {}\npool p%[2]d\n"), "1000000"},
		"names by lines": {"terrain t" + numbered(9000, ", t%[2]d") + " = 1 {\n" + numbered(9000, "p%[2]d = 1\n") + "}", "1000000"},
		"mistakes":       {numbered(15_000, "let a%[2]d = b%[2]d\n"), "100"},
	} {
		t.Run(name, func(t *testing.T) {
			found := diagnose(text(c.file))
			if len(found) == 0 || !strings.Contains(found[len(found)-1].Message, "limit of "+c.limit) || strings.Contains(found[len(found)-1].Message, c.limit+"0") || len(found) > 1 && name != "mistakes" {
				t.Errorf("got %.300v, want only the limit of %s", found, c.limit)
			}
		})
	}
}

func TestWithinLimits(t *testing.T) {
	for name, file := range map[string]string{
		"table":    "table t {\n| key | a | b |\n" + numbered(30_000, "| k%[2]d | %[2]d | 1/%[2]d |\n") + "}\ninput k = k1\nlet a = t[k].b",
		"terrains": numbered(9000, "terrain t%[2]d = %[2]d { wet = true }\nlet is%[2]d = terrain == t%[2]d and terrain.wet\n"),
		"else if":  "let a = " + numbered(500, "if rise == %[2]d then %[3]d else ") + "0",
		"list":     "let a = rise in [" + numbered(50_000, "%[2]d, ") + "]",
	} {
		t.Run(name, func(t *testing.T) { check(t, text(file)) })
	}
}

func TestDepthOfBases(t *testing.T) {
	endless := func(from, _ string, _ bool) (lang.Source, error) {
		return lang.Source{Name: from + "x", Data: []byte(`ruleset "More" extends more`)}, nil
	}
	_, err := lang.Check(text(`ruleset "More" extends more`), endless)
	if d, _ := errors.AsType[*lang.Diagnostic](err); d == nil || !strings.Contains(d.Message, "limit of 16") {
		t.Errorf("got %v", err)
	}
}
