package diff_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/rulec/rulec/internal/parsed"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/diff"
	"github.com/rulec/rulec/lang"
	"github.com/rulec/rulec/lang/ast"
)

// However a game's declarations are dealt out among modules, it plays the same, and no module has a mistake on its own.
func TestAGameDealtIntoModules(t *testing.T) {
	for seed, game := range rulefile.Games() {
		if game.Kind == "variant" {
			continue
		}
		t.Run(game.Name, func(t *testing.T) {
			whole, err := interp.Compile(game.Source(), nil)
			if err != nil {
				t.Fatal(err)
			}
			for deal := range 4 {
				files := dealt(parsed.Of((*ir.Sealed)(whole.Program())).Files[0], rand.New(rand.NewPCG(uint64(seed), uint64(deal))))
				resolve := func(_, name string, _ bool) (lang.Source, error) {
					return lang.Source{Name: name, Data: []byte(files[name])}, nil
				}
				for _, name := range []string{"1.rule", "2.rule", "3.rule"} {
					src, _ := resolve("", name, true)
					if _, err := lang.Check(src, resolve); !ir.IsModuleAlone(err) {
						t.Errorf("%s alone: %v", name, err)
					}
				}
				src, _ := resolve("", "0.rule", true)
				parts, err := interp.Compile(src, resolve)
				if err != nil {
					t.Fatal(err)
				}
				if report, err := diff.Compare(t.Context(), whole, parts, diff.Options{}); err != nil || report.Verdict != diff.Same {
					t.Fatalf("got %+v, %v", report, err)
				}
			}
		})
	}
}

// dealt leaves with the game what has an order that counts.
func dealt(tree *ast.File, random *rand.Rand) map[string]string {
	files := map[string]string{
		"0.rule": "use \"1.rule\"\nuse \"2.rule\"\n", "1.rule": "module \"One\"\nuse \"3.rule\"\n",
		"2.rule": "module \"Two\"\nuse \"3.rule\"\n", "3.rule": "module \"Three\"\n",
	}
	for _, d := range tree.Decls {
		switch to := fmt.Sprint(random.IntN(4), ".rule"); d.(type) {
		case *ast.Test:
		case *ast.Ruleset, *ast.Grid, *ast.Terrain, *ast.Stance, *ast.Pool, *ast.Phase, *ast.Reroll:
			files["0.rule"] += d.Span().Text() + "\n"
		default:
			files[to] += d.Span().Text() + "\n"
		}
	}
	return files
}
