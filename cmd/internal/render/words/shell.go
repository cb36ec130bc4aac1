package words

import (
	"slices"
	"strings"
	"unicode"
)

// Command writes a line that bash, zsh and PowerShell all split into these same words.
func Command(words ...string) string {
	line := make([]string, len(words))
	for i, word := range words {
		line[i] = shellWord(word)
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

// PowerShell takes curly quotes for straight ones.
const singleQuotes, doubleQuotes = "'‘’‚‛", `"“”„`

func special(r rune) bool {
	return !unicode.In(r, unicode.L, unicode.M, unicode.N) && !strings.ContainsRune("_-+=./:@", r)
}

// shellWord prefers double quotes, which cmd.exe reads too.
func shellWord(word string) string {
	switch {
	case needsNoQuotes(word):
		return word
	case !strings.ContainsAny(word, doubleQuotes+"$`!") && !strings.Contains(word+`\`, `\\`):
		return `"` + word + `"`
	}
	// The shells escape a quote in different ways, but all join quoted pieces into one word. PowerShell
	// does so only in a word that begins outside quotes.
	var text strings.Builder
	if end := strings.IndexFunc(word, special); strings.ContainsAny(word, singleQuotes) && needsNoQuotes(word[:end]) {
		text.WriteString(word[:end])
		word = word[end:]
	}
	quote := ""
	for _, r := range word {
		next := "'"
		if strings.ContainsRune(singleQuotes, r) {
			next = `"`
		}
		if next != quote {
			text.WriteString(quote + next)
		}
		text.WriteRune(r)
		quote = next
	}
	return text.String() + quote
}

// needsNoQuotes minds the starts of words too. zsh looks up =name as a program, and PowerShell reads
// @name as a variable and splits -a.b at the dot.
func needsNoQuotes(word string) bool {
	if word == "" || word[0] == '=' || word[0] == '@' || strings.ContainsFunc(word, special) {
		return false
	}
	return word[0] != '-' || strings.HasPrefix(word, "--") || !strings.ContainsAny(word, ".:")
}
