package lint_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/lint"
)

// plants are lines to add to a game, by the code that they must draw. MOVE is one of its moves, STAT
// one of its numbers, N a value of that, and TOP its highest. POOL is its first pool.
func plants() [][2]string {
	return [][2]string{
		{"division-by-zero", "rule planted on MOVE { fee = abs(1 / (STAT - N)) }"},
		{"division-by-zero", "state count: 0..9 clamped\nrule planted { add count = 1 }\nrule planted2 on MOVE { check \"x\" = 1 / (count - 3) }"},
		{"overflow", "rule planted on MOVE when STAT == N { effect big = 10 ^ (19 + abs(rise)) }"},
		{"bad-arithmetic", "rule planted on MOVE when STAT == N { effect root = 2 ^ (1 / 2) }"},
		{"negative-price", "rule planted on MOVE when STAT == N and rise == 0 { fee = -10000 }"},
		{"missing-row", "table planted {\n| key | x |\n| -1 | 1 |\n}\nrule planted on MOVE when STAT == N { effect row = planted[STAT].x }"},
		{"out-of-domain", "state count: 0..4\nrule planted on MOVE { add count = 1 }\nrule planted2 after turn { add count = 1 }"},
		{"two-values", "state mark: 0..2\nrule planted on MOVE { set mark = 1 }\nrule planted2 when STAT == N { set mark = 2 }"},
		{"endless-chain", "move planted { forced; range = 0; then planted }\nrule planted2 on MOVE when STAT == N { then planted }"},
		{"division-by-zero", "move planted { forced; range = 0; effect x = 1 / (STAT - N) }\nrule planted2 on MOVE { then planted }"},
		{"two-values", "move planted { forced; range = 0 }\nrule planted2 on MOVE { then planted; then planted times 2 when STAT == N }"},
		{"unused", "move planted { forced }"},
		{"unused", "link planted"},
		{"bad-times", "phase planted times STAT - N - 1 { budget POOL = 99 }"},
		{"no-limit", "pool spare\nrule planted when STAT != N { budget spare = 9 }\nreport rest = left.spare"},
		{"free-movement", "move planted { forbid \"no\" when STAT != N }"},
		{"free-gain", "state luck: 0..9 clamped\nmove planted { range = 0; add luck = 1 }"},
		{"never-legal", "rule planted on MOVE { forbid \"low\" when STAT <= N; forbid \"high\" when STAT > N }"},
		{"never-affordable", "pool spare = STAT\nrule planted on MOVE { fee spare = TOP + 1 }"},
		{"never-applies", "rule planted on MOVE when STAT > TOP { fee = 1 }"},
		{"never-applies", "multiplier planted = 2 when STAT < N and STAT > N"},
		{"never-applies", "rule planted on MOVE { check \"x\" when rise > 2 and rise < 1 }"},
		{"always-true", "rule planted on MOVE { check \"x\" when STAT <= TOP }"},
		{"no-way-in", "stance usual, other = 1\nstance planted = 7\nmove to_other { range = 0; set stance = other }\nGUARD"},
		{"no-way-out", "stance usual, planted = 1\nmove fall { range = 0; set stance = planted }\nrule planted when stance == planted { forbid \"fallen\" }"},
		{"unusable-phase", "phase early { budget POOL = 99 }\nphase planted { budget POOL = 99 }\nrule planted when phase == planted { forbid \"not now\" }"},
		{"stuck-turn", "state doomed = false\nrule planted on MOVE { set doomed = true }\nrule planted2 after turn { forbid \"doom\" when doomed }"},
		{"unused", "input planted: 1..3"},
		{"unused", "state planted = false"},
		{"unused", "let planted = STAT * 2"},
		{"unused", "table planted {\n| key | x |\n| 1 | 1 |\n}"},
		{"unused", "pool planted = 3"},
		{"duplicate-key", "table planted {\n| key | x |\n| 1 | 1 |\n| 1 | 2 |\n}"},
		{"duplicate-alias", "terrain planted = 1 { aliases = [\"clear\"] }\nterrain planted2 = 1 { aliases = [\"clear\"] }"},
		{"hides-builtin", "let round(x) = x"},
		{"set-for-add", "state count: 0..9 clamped\nrule planted on MOVE { set count = count + 1 }\nrule planted2 when STAT == N { set count = count + 1 }"},
		{"no-range", "input planted = 2\nrule planted on MOVE { effect size = planted * 2 }"},
		{"cannot-fail", "test \"planted\" { plan \"MOVE\"; expect cost.POOL >= 0 }"},
		{"hidden-branch", "rule planted on MOVE { effect size = if STAT >= N then 1 else if STAT == TOP then 2 else 3 }"},
		{"read-after-reset", "state moved = false resets each turn\npool spare = 3 { recovers = if moved then 1 else 2 }\nrule planted on MOVE { set moved = true }"},
		{"never-set", "state planted = false\nrule planted on MOVE { check \"x\" when planted }"},
		{"two-spellings", "terrain planted = 1 { prickly = true }\nterrain planted2 = 1 { prikly = true }\nrule planted { check \"x\" when terrain.prickly }"},
		{"minimum-above-maximum", "rule planted on MOVE { minimum = TOP + 1; maximum = STAT }"},
		{"never-spent", "pool spare = STAT\nrule planted { fee spare = 1; check \"x\" when spent.spare > TOP }"},
		{"needs-range", "move planted { any direction; cost = 1 }"},
		{"free-refill", "state puff: 0..3 = 3\nmove blow { cost = 1; forbid \"x\" when puff == 0; add puff = -1 }\nmove planted { range = 0; set puff = 3 }"},
		{"duplicate-line", "rule planted on MOVE { fee = 1; fee = 1 }"},
		{"no-effect", "rule planted on MOVE { effect size = max(STAT, TOP) }"},
		{"too-dear", "pool spare = 3\nrule planted { cost spare = 1 }\nmultiplier planted = 4 of spare when STAT == N"},
		{"mixed-number", "rule planted on MOVE { fee = 2-1/4 }"},
		{"bad-chance", "rule planted on MOVE { check \"x\" = STAT }\nroll \"x\" = if target == N then 2 else 1"},
		{"no-roll", "rule planted on MOVE { check \"x\"; check \"other\" }\nroll \"x\" = 1 / 2"},
		{"no-such-check", "roll \"planted\" = 1 / 2"},
		{"stale-ignore", "# lint:ignore unused"},
		{"idle-override", "override POOLLINE"},
		{"override-drops", "override move INPLACE { CHOICE\nfee = 1 }"},
	}
}

func TestPlantedFaultsAreFound(t *testing.T) {
	for _, e := range lint.Explanations() {
		// These are about what a whole game lacks, so no added line draws them.
		whole := slices.Contains([]string{"closed-stances", "first-pool", "impassable-default", "unread-costs"}, e.Code)
		if e.Reason != "" && !whole && !slices.ContainsFunc(plants(), func(p [2]string) bool { return p[0] == e.Code }) {
			t.Errorf("nothing plants %s", e.Code)
		}
	}
	for seed, game := range []string{"powersuit", "category", "sweat", "maso", "action"} {
		t.Run(game, func(t *testing.T) {
			t.Parallel()
			src, err := rulefile.Open(game)
			if err != nil {
				t.Fatal(err)
			}
			rules, err := interp.Compile(src, nil)
			if err != nil {
				t.Fatal(err)
			}
			random := rand.New(rand.NewPCG(uint64(seed), 5))
			for _, plant := range plants() {
				lines := fillIn(plant[1], rules, random)
				text, base := string(src.Data)+"\n"+lines+"\n", ""
				if strings.HasPrefix(lines, "override") {
					text, base = "ruleset \"V\" extends \"base.rule\"\n"+lines, string(src.Data)
				}
				if r := check(t, text, base); !slices.Contains(codesOf(r), plant[0]) {
					t.Errorf("no %s for\n%s\nbut:%s", plant[0], lines, describe(r))
				}
			}
		})
	}
}

// fillIn picks a move and a stat's value with which a plan of that one step is legal.
func fillIn(lines string, rules *interp.Ruleset, random *rand.Rand) string {
	r := ir.Open((*ir.Sealed)(rules.Program()))
	stats := slices.DeleteFunc(slices.Clone(r.Inputs), func(v *ir.Var) bool { return v.Type.Kind != value.Number })
	inPlace := r.Moves[slices.IndexFunc(r.Moves, func(m *ir.Move) bool { return m.Farthest != nil && m.Farthest.Span.Text() == "0" })]
	choice, guard := "", ""
	if len(inPlace.Choices) > 0 { // rules on the move may read it, and it may lead to any stance
		c := inPlace.Choices[0]
		choice, guard = c.Span.Text(), fmt.Sprintf("rule guard on %s { forbid \"no\" when %s.level == 7 }", inPlace.Name, c.Name)
		if c.Var.Type.Kind != value.Symbol {
			guard = ""
		}
	}
	for {
		move, stat := r.Moves[random.IntN(len(r.Moves))], stats[random.IntN(len(stats))]
		n := stat.Domain.At(random.IntN(stat.Domain.Len()))
		if a, err := rules.Cost(fmt.Sprintf("%s %s=%s", move.Name, stat.Name, n)); err == nil && a.Legal {
			return strings.NewReplacer("MOVE", move.Name, "STAT", stat.Name, "TOP", stat.Domain.High.String(), "INPLACE", inPlace.Name, "CHOICE", choice, "GUARD", guard,
				"POOLLINE", r.Pools[0].Span.Text(), "POOL", r.Pools[0].Name, "N", n.String()).Replace(lines)
		}
	}
}

func BenchmarkBundledGames(b *testing.B) {
	for b.Loop() {
		for _, game := range []string{"powersuit", "category", "sweat", "maso", "action"} {
			src, err := rulefile.Open(game)
			if err == nil {
				_, err = lint.Check(b.Context(), src, nil)
			}
			if err != nil {
				b.Fatal(err)
			}
		}
	}
}
