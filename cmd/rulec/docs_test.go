package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the outputs that differ in the docs and scripts, for a person to review")

// projectRoot is where README.md and docs are.
const projectRoot = "../.."

func pages(t *testing.T) []string {
	t.Helper()
	var names []string
	for _, pattern := range []string{"README.md", "docs/*.md"} {
		found, err := fs.Glob(os.DirFS(projectRoot), pattern)
		if err != nil {
			t.Fatal(err)
		}
		names = append(names, found...)
	}
	if names == nil {
		t.Fatal("there are no pages")
	}
	return names
}

// TestDocs runs the examples of each page from top to bottom, in a scratch folder that starts with
// copies of examples and rulesets. The words after a fence's backticks say what it is:
//
//	LANGUAGE FILE   a file to write, such as "rule suit.rule" or "csv ford.csv"
//	rule            a rule file that must check cleanly on its own, and whose tests must pass
//	console         commands after "$ ", each followed by its stdout and then its stderr
//
// Any other fence is not run. In an output, the line "..." stands for any lines. A command is rulec,
// "go run ./cmd/rulec", "cat FILE" or "echo $?". It takes the shell's quotes, # comments, a \ that
// joins lines, and < FILE, > FILE or >> FILE.
//
// To rewrite one page's outputs: go test ./cmd/rulec -run TestDocs/docs/commands.md -update
func TestDocs(t *testing.T) {
	for _, name := range pages(t) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := readPage(t, name)
			s := newSession(t)
			for _, f := range p.fences {
				s.play(t, p, f)
			}
			if *update {
				p.save(t)
			}
		})
	}
}

// A session is one page's scratch folder, and the exit code of its last command.
type session struct {
	dir  string
	code int
}

func newSession(t *testing.T) *session {
	t.Helper()
	s := &session{dir: t.TempDir()}
	for _, folder := range []string{"examples", "rulesets"} {
		if err := os.CopyFS(filepath.Join(s.dir, folder), os.DirFS(filepath.Join(projectRoot, folder))); err != nil {
			t.Fatal(err)
		}
	}
	return s
}

func (s *session) play(t *testing.T, p *page, f *fence) {
	t.Helper()
	switch {
	case len(f.info) == 2:
		if err := s.write(f.info[1], []byte(f.text())); err != nil {
			t.Errorf("%s:%d: %v", p.name, f.first, err)
		}
	case slices.Equal(f.info, []string{"rule"}):
		name := fmt.Sprintf("line%d.rule", f.first)
		var out string
		err := s.write(name, []byte(f.text()))
		if err == nil {
			out, err = s.run("rulec test " + name)
		}
		if err != nil || s.code != 0 {
			t.Errorf("%s:%d: these rules do not pass on their own (%v):\n%s", p.name, f.first, err, out)
		}
		_ = os.Remove(filepath.Join(s.dir, name))
	case slices.Equal(f.info, []string{"console"}):
		s.console(t, p, f)
	}
}

func (s *session) console(t *testing.T, p *page, f *fence) {
	t.Helper()
	var fresh []string
	for i := 0; i < len(f.body); {
		start := i
		at := fmt.Sprintf("%s:%d", p.name, f.first+1+start)
		command, ok := strings.CutPrefix(f.body[i], "$ ")
		if !ok {
			t.Errorf("%s: a console fence starts with \"$ \" and a command", at)
			return
		}
		for i++; strings.HasSuffix(command, `\`) && i < len(f.body); i++ {
			command = strings.TrimSuffix(command, `\`) + f.body[i]
		}
		fresh = append(fresh, f.body[start:i]...)
		start = i
		for i < len(f.body) && !strings.HasPrefix(f.body[i], "$ ") {
			i++
		}
		want := f.body[start:i]
		out, err := s.run(command)
		switch got := trimLines(strings.Split(out, "\n")); {
		case err != nil:
			t.Errorf("%s: %s: %v", at, command, err)
		case matches(trimLines(want), got):
		case *update:
			want = got
		default:
			t.Errorf("%s: %s\n--- the page says\n%s\n--- but it prints\n%s", at, command, strings.Join(want, "\n"), out)
		}
		fresh = append(fresh, want...)
	}
	f.body = fresh
}

func (s *session) write(name string, data []byte) error {
	if !filepath.IsLocal(name) {
		return fmt.Errorf("%s is outside the page's folder", name)
	}
	path := filepath.Join(s.dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o666)
}

func (s *session) read(name string) ([]byte, error) { return os.ReadFile(filepath.Join(s.dir, name)) }

// run returns what a command line shows. An exit code is no error.
func (s *session) run(line string) (string, error) {
	c, err := parseCommand(line)
	if err != nil {
		return "", err
	}
	var stdin, kept []byte
	if c.from != "" {
		if stdin, err = s.read(c.from); err != nil {
			return "", err
		}
	}
	stdout, stderr, err := s.execute(c.words, stdin)
	if err != nil || c.to == "" {
		return string(stdout) + string(stderr), err
	}
	if c.appends {
		kept, _ = s.read(c.to)
	}
	return string(stderr), s.write(c.to, append(kept, stdout...))
}

func (s *session) execute(words []string, stdin []byte) (stdout, stderr []byte, err error) {
	last := s.code
	s.code = 0
	switch {
	case slices.Equal(words, []string{"echo", "$?"}):
		return []byte(strconv.Itoa(last) + "\n"), nil, nil
	case len(words) == 2 && words[0] == "cat":
		stdout, err = s.read(words[1])
		return stdout, nil, err
	case len(words) >= 3 && slices.Equal(words[:3], []string{"go", "run", "./cmd/rulec"}):
		words = words[2:]
	case len(words) == 0 || words[0] != "rulec":
		return nil, nil, errors.New("a console fence runs only rulec, cat FILE and echo $?; put other commands in an sh fence")
	}
	var out, errs bytes.Buffer
	cmd := exec.Command("rulec", words[1:]...) // TestMain puts it on the path
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = s.dir, bytes.NewReader(stdin), &out, &errs
	err = cmd.Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		s.code, err = exit.ExitCode(), nil
	}
	return out.Bytes(), errs.Bytes(), err
}

// trimLines drops the spaces at the ends of lines, and the blank lines at the end.
func trimLines(lines []string) []string {
	out := make([]string, len(lines))
	for i, line := range lines {
		out[i] = strings.TrimRight(line, " \r")
	}
	for len(out) > 0 && out[len(out)-1] == "" {
		out = out[:len(out)-1]
	}
	return out
}

// matches compares lines, where a wanted "..." stands for any number of them.
func matches(want, got []string) bool {
	if len(want) == 0 {
		return len(got) == 0
	}
	if strings.TrimSpace(want[0]) != "..." {
		return len(got) > 0 && want[0] == got[0] && matches(want[1:], got[1:])
	}
	for skip := range len(got) + 1 {
		if matches(want[1:], got[skip:]) {
			return true
		}
	}
	return false
}

func TestOutputsMatchOnlyWhatTheySay(t *testing.T) {
	for _, c := range []struct {
		want, got string
		ok        bool
	}{
		{"a b", "a b", true}, {"a", "a b", false}, {"a b", "a", false}, {"", "a", false},
		{"a ... d", "a b c d", true}, {"a ... b", "a b", true}, {"... c", "a c b", false}, {"... b ... b", "a b", false},
	} {
		if ok := matches(strings.Fields(c.want), strings.Fields(c.got)); ok != c.ok {
			t.Errorf("matches(%q, %q) = %v", c.want, c.got, ok)
		}
	}
}
