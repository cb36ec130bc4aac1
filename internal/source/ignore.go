package source

import "strings"

// Ignore starts a comment that silences a finding of lint. Such a comment is not documentation.
const Ignore = "lint:ignore"

// Silences returns the code that a comment silences, and whether it is such a comment at all.
// Any words after the code are the writer's reason.
func Silences(comment string) (code string, ok bool) {
	rest, ok := strings.CutPrefix(strings.TrimLeft(comment, "# \t"), "lint:")
	words := strings.Fields(rest)
	if !ok || len(words) == 0 || words[0] != "ignore" {
		return "", false
	}
	if len(words) > 1 {
		code = strings.TrimRight(words[1], ":,.;")
	}
	return code, true
}
