package main

import (
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// A job is a command, and the files that it reads when it has n of what grows. In its words, N stands for that number.
type job struct {
	what, command string
	usual         int
	files         func(n int) map[string]string
}

func jobs() []job {
	return []job{
		{"steps", "cost walker.rule --file plan", 2000, planFiles},
		{"rolls", "cost roller.rule --file plan", 200, planFiles},
		{"queries", "batch", 2000, planFiles},
		{"rules", "eval many.rule 1", 100, manyRules},
		{"rules", "show many.rule", 100, manyRules},
		{"rules", "fmt --check many.rule", 100, manyRules},
		{"rules", "lint many.rule", 100, manyRules},
		{"rules", "doc many.rule", 100, manyRules},
		{"rules", "diff many.rule edited.rule", 100, manyRules},
		{"tests", "test tests.rule", 200, testFiles},
		{"tests", "doc tests.rule", 200, testFiles},
		{"cases of a claim", "test claim.rule", 2000, claimFiles},
		{"rows of a table", "diff table.rule edited.rule", 1000, tableFiles},
		{"modules", "cost table.rule walk", 9, moduleFiles},
		{"rows of a roster", "sweep walker.rule --roster party.csv", 50, rosterFiles},
		{"rows of a roster", "doc walker.rule --roster party.csv", 50, rosterFiles},
		{"rows of a roster", "diff walker.rule roller.rule --roster party.csv", 50, rosterFiles},
		{"values", "sweep walker.rule load=1..N --map map.csv --from 0,0", 40, func(int) map[string]string { return mapFiles(250_000) }},
		{"cells", "path walker.rule --map map.csv --from 0,0 --to CORNER", 40_000, mapFiles},
		{"cells", "path roller.rule --map map.csv --from 0,0 --to CORNER --likeliest", 400, mapFiles},
		{"cells", "path walker.rule --map map.csv --from 0,0 --to CORNER --where left.movement>2", 4000, mapFiles},
		{"cells", "reach walker.rule --map map.csv --from 0,0 --turns N -o map.png", 400, mapFiles},
		{"walls", "path walker.rule --map scene.json --from 0,0 --to 1,0", 2000, sceneFiles},
	}
}

const (
	walkerRules = `input speed: 1..12 = 6
input load: 0..10000
terrain grass = 1
terrain bog = 2
pool movement = speed
move walk { cost = terrain.cost + load / 10000 }
`
	rollerRules = `ruleset "Roller" extends "walker.rule"
rule mire when terrain == bog { check "Agility" = 2 }
roll "Agility" = chance("d6", target)
reroll luck = 1
`
)

// each writes a format for every number from 1 to n.
func each(n int, format string) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, format, i+1)
	}
	return b.String()
}

func planFiles(n int) map[string]string {
	return map[string]string{
		"plan":  each(n/2, "walk terrain=bog; end # %d\n"),
		"stdin": each(n, `{"id": %d, "command": "cost", "rules": "walker.rule", "plan": "walk x2"}`+"\n"),
	}
}

func manyRules(n int) map[string]string {
	text := walkerRules + each(n, "\nrule r%d when load == %[1]d {\n  cost = 1\n}\n")
	return map[string]string{"many.rule": text, "edited.rule": strings.Replace(text, "  cost = 1\n", "  cost = 2\n", 1)}
}

func testFiles(n int) map[string]string {
	return map[string]string{"tests.rule": walkerRules + each(n, "test \"t%d\" { plan \"walk load=%[1]d\"; expect legal }\n")}
}

func claimFiles(n int) map[string]string {
	return map[string]string{"claim.rule": walkerRules + fmt.Sprintf(`test "all" { for speed: 3..12, load: 1..%d; plan "walk"; expect legal }`, n/10)}
}

func tableFiles(n int) map[string]string {
	text := fmt.Sprintf("input k: 1..%d\npool movement\nmove walk { cost = t[k].price }\ntable t {\n| k | price |\n%s}\n", n, each(n, "| %d | 1 |\n"))
	return map[string]string{"table.rule": text, "edited.rule": strings.ReplaceAll(text, "0 | 1 |", "0 | 2 |")}
}

func moduleFiles(n int) map[string]string {
	files := map[string]string{"table.rule": "ruleset \"Table\" extends \"walker.rule\"\n" + each(n, "use \"m%d.rule\"\n")}
	for i := 1; i <= n; i++ {
		files[fmt.Sprintf("m%d.rule", i)] = fmt.Sprintf("module \"M\"\ninput on%d = false\nmultiplier m%[1]d = 2 when on%[1]d\n", i)
	}
	return files
}

func rosterFiles(n int) map[string]string {
	return map[string]string{"party.csv": "Name,load\n" + each(n, "hero %d,%[1]d\n")}
}

func sideOf(cells int) int { return int(math.Sqrt(float64(cells))) }

func mapFiles(cells int) map[string]string {
	l := drawLandscape(sideOf(cells), 3, 0)
	var b strings.Builder
	for i, terrain := range l.terrain {
		b.WriteString([]string{"grass", "grass", "bog"}[terrain])
		b.WriteString(map[bool]string{false: ",", true: "\n"}[(i+1)%l.side == 0])
	}
	return map[string]string{"map.csv": b.String()}
}

func sceneFiles(n int) map[string]string {
	walls := make([]string, n)
	for i := range walls {
		x, y := 300+i%190*100, 300+i/190*100
		walls[i] = fmt.Sprintf(`{"c": [%d, %d, %d, %[2]d], "move": 20}`, x, y, x+70)
	}
	return map[string]string{"scene.json": `{"width": 20000, "height": 20000, "padding": 0, "grid": {"type": 1, "size": 100}, "walls": [` + strings.Join(walls, ",") + "]}"}
}

// growth runs each job at its usual size and at ten times that.
func (b *bench) growth() error {
	rulec, err := b.build("..", "./cmd/rulec")
	if err != nil {
		return err
	}
	for _, j := range jobs() {
		n := b.size(j.usual, max(j.usual/200, min(j.usual, 10)))
		small, err1 := j.prepare(rulec, b.scratch, n)
		large, err2 := j.prepare(rulec, b.scratch, 10*n)
		if err := errors.Join(err1, err2); err != nil {
			return err
		}
		times, err := b.race(3, small, large)
		if err != nil {
			return err
		} else if !b.check {
			fmt.Printf("  %6d %-17s %8s, and %4.1f× for ten times as many: %s\n", n, j.what, brief(float64(times[0])), float64(times[1])/float64(times[0]), j.command)
		}
	}
	return nil
}

// prepare writes the job's files to a folder of their own. A clean no counts as an answer.
func (j job) prepare(rulec, scratch string, n int) (contender, error) {
	dir, err := os.MkdirTemp(scratch, "job")
	files := j.files(n)
	files["walker.rule"], files["roller.rule"] = walkerRules, rollerRules
	for name, text := range files {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	corner := fmt.Sprintf("%d,%[1]d", sideOf(n)-1)
	args := strings.Fields(strings.NewReplacer("CORNER", corner, "N", fmt.Sprint(n)).Replace(j.command))
	return contender{j.command, func() (string, error) {
		var complaint strings.Builder
		cmd := exec.Command(rulec, args...)
		cmd.Dir, cmd.Stdin, cmd.Stderr = dir, strings.NewReader(files["stdin"]), &complaint
		if err := cmd.Run(); err != nil && cmd.ProcessState.ExitCode() != 1 {
			return "", fmt.Errorf("%w: %s", err, &complaint)
		}
		return noAnswer, nil
	}}, err
}
