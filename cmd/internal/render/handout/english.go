package handout

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
)

// name writes a declared name as words.
func name(declared string) string {
	if words := oneLine(strings.ReplaceAll(declared, "_", " ")); words != "" {
		return words
	}
	return declared
}

// word writes a value.
func word(x value.Value) string {
	switch {
	case x == value.Bool(true):
		return "yes"
	case x == value.Bool(false):
		return "no"
	case x == value.Sym(""):
		return "none"
	case value.KindOf(x) == value.Symbol:
		return name(x.String())
	case value.KindOf(x) == value.Number:
		return strings.Replace(x.String(), "-", "−", 1)
	}
	return source.Clip(x.String())
}

func capital(text string) string {
	r, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToTitle(r)) + text[size:]
}

// plural knows the nouns that this package writes itself.
func plural(noun string) string {
	if noun == "hex" {
		return "hexes"
	}
	return noun + "s"
}

func article(noun string) string {
	if strings.IndexAny(strings.ToLower(noun), "aeio") == 0 {
		return "an " + noun
	}
	return "a " + noun
}

func list(items []string, conjunction string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " " + conjunction + " " + items[len(items)-1]
}

// either returns the usual form of something, or the other one.
func either[T any](other bool, usual, otherwise T) T {
	if other {
		return otherwise
	}
	return usual
}

// prefixed is empty where text is.
func prefixed(prefix, text string) string {
	if text == "" {
		return ""
	}
	return prefix + text
}

// statement finds "the mover is hurt" in the description "Whether the mover is hurt, which slows it."
// It is empty for a description of any other form.
func statement(doc string) string {
	said, ok := strings.CutPrefix(oneLine(doc), "Whether ")
	if !ok {
		return ""
	}
	for _, end := range []string{". ", ": ", "; ", ", which ", ", and so ", ", as "} {
		said, _, _ = strings.Cut(said, end)
	}
	const longest = 200
	return either(len(said) > longest, strings.TrimSuffix(said, "."), "")
}
