package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// crowded runs the questions that make the most positions as whole processes, and the least of them beside a release.
func (b *bench) crowded() error {
	rulec, err := b.build("..", "./cmd/rulec")
	if err != nil {
		return err
	}
	side := b.size(300, 20)
	plain := func(terrain string) string {
		path := filepath.Join(b.scratch, terrain+".csv")
		if failed := os.WriteFile(path, []byte(strings.Repeat(strings.Repeat(terrain+",", side-1)+terrain+"\n", side)), 0o600); failed != nil {
			err = failed
		}
		return path
	}
	across, phases := []string{"--from", "0,0", "--to", fmt.Sprintf("%d,%[1]d", side-1)}, fmt.Sprint("phases=", b.size(10, 3))
	for _, args := range [][]string{
		{"reach", "category", phases, "--turns", "2"},
		{"sweep", "category", phases, "BMA=1..4"},
		append([]string{"path", "category", phases, "--map", plain("open")}, across...),
		append([]string{"path", "three_action", "fly_speed=25", "--map", plain("floor")}, across...),
	} {
		if err == nil {
			err = b.compare(3, 1, timed(strings.Join(args[:2], " "), rulec, args...))
		}
	}
	if err != nil || b.released == "" {
		return err
	}
	return b.compare(7, 1, timed("one turn of category", rulec, "reach", "category", phases), timed("the release", b.released, "reach", "category", phases))
}

// timed is a contender that only has to succeed.
func timed(name, program string, args ...string) contender {
	return contender{name, func() (string, error) { return noAnswer, exec.Command(program, args...).Run() }}
}
