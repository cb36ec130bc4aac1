package lang_test

import (
	"strings"
	"testing"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/parsed"

	"github.com/rulec/rulec/lang"
)

func TestMixedNumbers(t *testing.T) {
	for file, want := range map[string]string{
		"terrain woods = 1-1/2":                     "1-1/2",
		"let a = 2*10-3/4^2":                        "10-3/4",
		"let a = -1-1/0":                            "1-1/0",
		"input a: 1-1/2..2-1/2":                     "1-1/2 2-1/2",
		"table t { | a | b |; | 1 | 2-1/3 | }":      "2-1/3",
		`test "t" { expect 1-1/2 > 0 }`:             "1-1/2",
		"let a = 1 - 1/2 + 1- 1/2 + 1 -1/2 + 1−1/2": "",
		"let a = 1-1 / 2 + 1.5-1/2 + 1-1/2.5 + 3-1": "",
		`let x1 = "1-1/2"; let a = x1-1/2 # 1-1/2`:  "",
	} {
		formatted, err := lang.Format(text(file))
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range []string{file, string(formatted)} {
			var got []string
			for _, d := range lang.Warnings(treeOf(text(file))) {
				got = append(got, underlined(d))
			}
			if strings.Join(got, " ") != want {
				t.Errorf("%q warns of %q, want %q", file, got, want)
			}
		}
	}
}

func TestAMixedNumberNamesBothReadings(t *testing.T) {
	p, _ := check(t, text("terrain woods = 2-1/4"))
	const want = "`2-1/4` is read as 2 minus 1/4, which is 7/4. A rulebook means 2 and 1/4, which is 9/4: for that write `(2 + 1/4)`, or to subtract write `2 - 1/4` with spaces"
	if found := lang.Warnings(parsed.Of((*ir.Sealed)(p)).Files...); len(found) != 1 || found[0].Message != want || found[0].Severity != "warning" || found[0].Code != "mixed-number" {
		t.Errorf("got %+v", found)
	}
}
