package words

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/interp"
)

// Command writes a line that bash, zsh and PowerShell all split into these same words.
func Command(words ...string) string {
	line := make([]string, len(words))
	for i, word := range words {
		line[i] = source.ShellWord(word)
	}
	return strings.Join(line, " ")
}

// Witness writes "rulec COMMAND RULES ARGS… FLAGS…", such that no argument is taken for a flag.
func Witness(w *interp.Witness, rules string) string {
	args := append([]string{rules}, w.Args...)
	if slices.ContainsFunc(args, func(word string) bool { return strings.HasPrefix(word, "-") }) {
		return Command(slices.Concat([]string{"rulec", w.Command}, w.Flags, []string{"--"}, args)...)
	}
	return Command(slices.Concat([]string{"rulec", w.Command}, args, w.Flags)...)
}
