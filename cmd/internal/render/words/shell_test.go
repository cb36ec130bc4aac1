package words

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rulec/rulec/interp"
)

func TestCommand(t *testing.T) {
	for word, want := range map[string]string{
		"walk": `walk`, "MA=4..12": `MA=4..12`, "--map": `--map`, "größe.rule": `größe.rule`, "": `""`,
		"@1,0": `"@1,0"`, "0,0": `"0,0"`, "=ls": `"=ls"`, "-1.5": `"-1.5"`, "a*": `"a*"`, "walk; end": `"walk; end"`,
		`a != "b"`: `'a != "b"'`, `Bob's $5`: `Bob"'"'s $5'`,
	} {
		if got := Command(word); got != want {
			t.Errorf("%s: got %s, want %s", word, got, want)
		}
	}
	if got := Witness(&interp.Witness{Command: "eval", Args: []string{"-x", "x=2"}}, "a.rule"); got != "rulec eval -- a.rule -x x=2" {
		t.Error(got)
	}
}

// TestCommandsPaste types a command into each of the shells that this machine has.
func TestCommandsPaste(t *testing.T) {
	words := []string{
		"@1,0", "@all", "enemy@2,0", "01,02", "=ls", "a==b", "walk x2; end", "#1", "*", "f(2)", "[a]", "{a,b}", "~", "a^b", "a&b", "a|b", "a<b",
		"-o.x", "-1.5", "--", "--to=1,2", "$HOME", "`id`", "!!", `a\b`, `a\\b`, `a\`, `say "hi"`, "it's", "“x”", "‘x’", "–x",
		`walk kind="Bob's" x=$1`, `5' != “Bob’s”`, `./Bob's $5.rule`,
	}
	printf, err := exec.LookPath("printf")
	if err != nil {
		t.Skip("there is no printf to show the words")
	}
	line := Command(append([]string{filepath.ToSlash(printf), `%s\n`}, words...)...)
	for shell, flags := range map[string][]string{"bash": {"-H", "-o", "history"}, "zsh": {"-f", "-o", "extendedglob"}, "pwsh": {"-NoProfile", "-Command", line}} {
		t.Run(shell, func(t *testing.T) {
			if _, err := exec.LookPath(shell); err != nil {
				t.Skip("it is not on PATH")
			}
			cmd := exec.CommandContext(t.Context(), shell, flags...)
			cmd.Stdin, cmd.Env = strings.NewReader(line+"\n"), append(os.Environ(), "HISTFILE=", "POWERSHELL_TELEMETRY_OPTOUT=1")
			if got, err := cmd.Output(); err != nil || string(got) != strings.Join(words, "\n")+"\n" {
				t.Errorf("%s\ngave %v:\n%s", line, err, got)
			}
		})
	}
}
