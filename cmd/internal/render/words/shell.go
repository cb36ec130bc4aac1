package words

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/source"
)

// Command writes a line that bash, zsh and PowerShell all split into these same words.
func Command(words ...string) string {
	line := make([]string, len(words))
	for i, word := range words {
		line[i] = source.ShellWord(word)
	}
	return strings.Join(line, " ")
}

// Witness writes "rulec COMMAND RULES ARGS…", such that no argument is taken for a flag.
func Witness(command, rules string, args []string) string {
	line := append([]string{"rulec", command, rules}, args...)
	if slices.ContainsFunc(line, func(word string) bool { return strings.HasPrefix(word, "-") }) {
		line = slices.Insert(line, 2, "--")
	}
	return Command(line...)
}
