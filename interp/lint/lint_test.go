package lint_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/rulec/rulec/interp/lint"
	"github.com/rulec/rulec/lang"
)

type trickyFile struct {
	title, text string
	codes       []string
}

func trickyFiles(t testing.TB) []trickyFile {
	t.Helper()
	data, err := os.ReadFile("testdata/tricky.txt")
	if err != nil {
		t.Fatal(err)
	}
	var files []trickyFile
	for _, section := range strings.Split(string(data), "\n== ")[1:] {
		head, text, _ := strings.Cut(section, "\n")
		title, codes, _ := strings.Cut(head, ":")
		files = append(files, trickyFile{title, text, strings.Fields(codes)})
	}
	return files
}

func TestTrickyFiles(t *testing.T) {
	for _, file := range trickyFiles(t) {
		t.Run(file.title, func(t *testing.T) {
			r := check(t, file.text, "")
			elsewhere := slices.ContainsFunc(r.Findings, func(f lint.Finding) bool { return f.File != "t.rule" })
			if !slices.Equal(codesOf(r), file.codes) || elsewhere {
				t.Errorf("want %v, got:%s", file.codes, describe(r))
			}
		})
	}
}

func TestAVariantIsNotBlamedForItsBase(t *testing.T) {
	const base = "input spare = 1\ninput speed: 0..3\npool mp = 6\nmove walk { cost = 1 / speed }\nmove slide { cost = 0 }"
	if r := check(t, "ruleset \"V\" extends \"base.rule\"\nterrain mud = 2", base); len(r.Findings) > 0 {
		t.Errorf("got:%s", describe(r))
	}
}

func TestSamplingIsSaid(t *testing.T) {
	// The divisor is odd, which neither intervals nor a billion cases can show in time.
	r := check(t, "input a: 1..999\ninput b: 1..999\ninput c: 1..999\npool mp\nmove walk { cost = 1 + abs(1 / (2 * (a * b - c * c) + 1)) }", "")
	if len(r.Findings) > 0 || len(r.Sampled) != 1 || r.Sampled[0].Line != 5 {
		t.Errorf("got:%s", describe(r))
	}
}

func TestCoresChangeNothing(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, file := range trickyFiles(t)[:30] {
		runtime.GOMAXPROCS(1)
		one := check(t, file.text, "")
		runtime.GOMAXPROCS(8)
		if many := check(t, file.text, ""); !reflect.DeepEqual(one, many) {
			t.Errorf("%s: on one core:%s\non eight:%s", file.title, describe(one), describe(many))
		}
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := lint.Check(ctx, lang.Source{Name: "t.rule", Data: []byte("pool mp\nmove walk { cost = 1 }")}, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// Whatever the text, lint ends, and the witness of each error fails.
func FuzzCheck(f *testing.F) {
	for _, file := range trickyFiles(f)[:8] {
		f.Add(file.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !strings.Contains(text, "extends") {
			check(t, text, "")
		}
	})
}

func TestZeroValues(t *testing.T) {
	var finding lint.Finding
	for _, zero := range []any{lint.Report{}, &finding, lint.Gap{}, lint.Bound{}, lint.Explanation{}, lint.Options{}} {
		if data, err := json.Marshal(zero); err != nil || strings.Contains(fmt.Sprint(zero), "PANIC") {
			t.Errorf("%T gives %s, %v and %v", zero, data, err, zero)
		}
	}
	if r, err := lint.Check(t.Context(), lang.Source{}, nil); err != nil || len(r.Findings) > 0 {
		t.Errorf("an empty source gives %v and %v", r, err)
	}
}

func TestAForcedStepStartsWhereItsCauseEnded(t *testing.T) {
	const rules = `terrain floor, ice, mud = 1
pool mp = 4
move walk { cost = terrain.cost }
move slide { forced; cost = 1 / 0 when from == %s }
rule slick on walk when terrain != floor { then slide }
`
	for left, fails := range map[string]bool{"floor": false, "ice": true, "mud": true} {
		r := check(t, fmt.Sprintf(rules, left), "")
		i := slices.IndexFunc(r.Findings, func(f lint.Finding) bool { return f.Code == "division-by-zero" })
		if i >= 0 != fails || fails && !strings.HasPrefix(r.Findings[i].Witness.Args[0], "walk terrain="+left) {
			t.Errorf("from %s:%s", left, describe(r))
		}
	}
}

func TestAForcedStepGoesWhereItsCauseSendsIt(t *testing.T) {
	const rules = `terrain floor = 1
terrain wall = impassable
pool mp = 4
move walk { cost = terrain.cost; %s }
move slide { forced; cost = 1 / 0 when corners > 0 }
`
	for clauses, fails := range map[string]bool{
		"then slide": true, "then slide toward 45": true, "then slide toward 90": false, `then slide; forbid "no" when diagonal`: false,
	} {
		if r := check(t, fmt.Sprintf(rules, clauses), ""); slices.Contains(codesOf(r), "division-by-zero") != fails {
			t.Errorf("%s:%s", clauses, describe(r))
		}
	}
}
