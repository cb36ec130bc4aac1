package interp_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rulec/rulec/interp"
)

// manyRules has a hundred rules, each of which adds what price says to a walk.
func manyRules(t *testing.T, price string) *interp.Ruleset {
	t.Helper()
	text := "pool mp; state n: 0..100000; move walk { add n = 1 }\n"
	for i := range 100 {
		text += fmt.Sprintf("rule r%d { cost = %s }\n", i, price)
	}
	return compile(t, text)
}

func TestAnAnswerPastItsLimitIsRefused(t *testing.T) {
	long := compile(t, `pool mp; move walk { check "`+strings.Repeat("a", 20_000)+`" }`)
	checks := compile(t, `pool mp; move walk { check "a"; check "b"; check "c"; check "d"; check "e"; check "f" }`)
	for _, c := range []struct {
		rules      *interp.Ruleset
		plan, want string
	}{
		{long, "walk x100000", "limit of 512 MiB"},
		{checks, "walk x100000", "limit of 500000 checks"},
		{manyRules(t, "n + 1"), "walk x10000", "limit of 500000 checks and lines"},
	} {
		if _, err := c.rules.Cost(c.plan); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %.200v, want the %s", c.plan, err, c.want)
		}
	}
}

func TestStepsShareTheirReceiptAndTotalsHasNone(t *testing.T) {
	r := manyRules(t, "1")
	a, err := r.Cost("walk n=0 x2; walk; walk n=0")
	if err != nil {
		t.Fatal(err)
	}
	if first, last := a.Steps[0], a.Steps[3]; len(first.Lines) != 100 || &first.Lines[0] != &last.Lines[0] {
		t.Error("two steps with one receipt each have a copy")
	}
	if got := a.Steps[2].Changes[0].Value; got != interp.Int(3) {
		t.Errorf("the third step makes n %s, want 3", got)
	}
	a, err = manyRules(t, "n + 1").Totals(nil, "walk x4000")
	if err != nil || a.Cost.Get("mp") != interp.Int(100*4000*4001/2) || len(a.Steps[0].Lines) > 0 {
		t.Errorf("Totals: %v, or the wrong cost, or a receipt", err)
	}
}
