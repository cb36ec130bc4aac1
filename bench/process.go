package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

const octileRules = `ruleset "Octile"
grid square
terrain street = 1 { aliases = [".", "G"] }
terrain building = impassable { aliases = ["@", "O", "T"] }
pool movement
move step {
  forbid "no cutting of corners" when corners > 0
  cost = if diagonal then 1.41421356 else 1
}
`

// build compiles a command as a release does, once, and returns its path. Dir is its module's folder.
func (b *bench) build(dir, pkg string) (string, error) {
	binary := filepath.Join(b.scratch, filepath.Base(pkg))
	if _, err := os.Stat(binary); err == nil {
		return binary, nil
	}
	cmd := exec.Command("go", "build", "-o", binary, pkg)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "CGO_ENABLED=0")
	if out, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building %s: %w\n%s", pkg, err, out)
	}
	return binary, nil
}

// process is a contender that runs a command, and answers with the movement in its JSON.
// It notes the most memory that the command took, in MB.
func process(name string, memory *int64, binary string, args ...string) contender {
	return contender{name, func() (string, error) {
		cmd := exec.Command(binary, args...)
		cmd.Stderr = os.Stderr
		out, err := cmd.Output()
		if err != nil || len(out) == 0 {
			return noAnswer, err
		}
		*memory = max(*memory, peakMemory(cmd.ProcessState))
		var answer struct{ Cost struct{ Movement float64 } }
		err = json.Unmarshal(out, &answer)
		return fmt.Sprintf("%.6f movement", answer.Cost.Movement), err
	}}
}

func (b *bench) cityRoute() error {
	rulec, err := b.build("..", "./cmd/rulec")
	if err != nil {
		return err
	}
	octile, err := b.build(".", "./cmd/octile")
	if err != nil {
		return err
	}
	city, rules := b.city, filepath.Join(b.scratch, "octile.rule")
	if city == "" {
		city = filepath.Join(b.scratch, "city.map")
		err = os.WriteFile(city, drawCity(b.size(1024, 128)), 0o600)
	}
	if err == nil {
		err = os.WriteFile(rules, []byte(octileRules), 0o600)
	}
	if err != nil {
		return err
	}
	from, to, err := corners(city)
	if err != nil {
		return err
	}
	var ours, theirs int64
	err = b.compare(21, 1,
		process("rulec path", &ours, rulec, "path", rules, "--map", city, "--from", from, "--to", to, "--format", "json"),
		process("hand-written Dijkstra", &theirs, octile, city, from, to))
	if !b.check {
		fmt.Printf("  %s from %s to %s; peak memory %d MB, and %d MB by hand\n", filepath.Base(city), from, to, ours, theirs)
	}
	return err
}

// corners returns the first and the last open cell on the diagonal of a square Moving AI map.
func corners(path string) (from, to string, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return "", "", err
	}
	for i, row := range bytes.Fields(data[bytes.Index(data, []byte("map"))+len("map"):]) {
		if i < len(row) && row[i] == '.' {
			if to = fmt.Sprintf("%d,%[1]d", i); from == "" {
				from = to
			}
		}
	}
	return from, to, nil
}

func (b *bench) start() error {
	rulec, err := b.build("..", "./cmd/rulec")
	if err != nil {
		return err
	}
	empty, err := b.build(".", "./cmd/empty")
	if err != nil {
		return err
	}
	var memory int64
	return b.compare(301, 1,
		process("rulec cost", &memory, rulec, "cost", "powersuit", "walk", "terrain=rough", "rise=1", "--format", "json"),
		process("an empty Go program", &memory, empty))
}
