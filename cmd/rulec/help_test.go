package main

import (
	"bufio"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

func newIdleRoot() *cobra.Command { return newRoot(&app{out: bufio.NewWriter(io.Discard)}) }

// TestHelpExamples checks the flags of each example in a --help, and runs those that name no file
// of the reader's own.
func TestHelpExamples(t *testing.T) {
	root := newIdleRoot()
	for _, cmd := range append(root.Commands(), root) {
		t.Run(cmd.Name(), func(t *testing.T) {
			t.Parallel()
			s := newSession(t)
			if help, err := s.run(cmd.CommandPath() + " --help"); err != nil || s.code != 0 || !strings.Contains(help, "Examples:") {
				t.Fatalf("its help has no examples (%v):\n%s", err, help)
			}
			for line := range strings.Lines(cmd.Example) {
				if line = strings.TrimSpace(line); strings.HasPrefix(line, "rulec ") && !strings.Contains(line, " | ") {
					s.tryExample(t, line)
				}
			}
		})
	}
}

func (s *session) tryExample(t *testing.T, line string) {
	t.Helper()
	c, err := parseCommand(line)
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	cmd, args, err := newIdleRoot().Find(c.words[1:])
	if err == nil {
		cmd.InitDefaultHelpFlag()
		err = cmd.ParseFlags(args)
	}
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	isMissing := func(word string) bool {
		_, err := os.Stat(filepath.Join(s.dir, word))
		return err != nil && strings.ContainsAny(word, "./:") && !strings.ContainsAny(word, "= ")
	}
	if cmd.Name() == "serve" || cmd.Name() == "lsp" || slices.ContainsFunc(append(args, c.from), isMissing) {
		return
	}
	if out, err := s.run(line); err != nil || s.code > 1 {
		t.Errorf("%s fails (%v):\n%s", line, err, out)
	}
}
