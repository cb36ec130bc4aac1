package source

import (
	"fmt"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Canonical returns the one spelling of a name whose accents may be in either Unicode form.
func Canonical(name string) string { return norm.NFC.String(name) }

// Nearest returns the name that was most likely meant, or "" if none is close.
// Of equally close names it takes the first.
func Nearest(wrong string, names []string) string {
	const longest = 64
	a := []rune(strings.ToLower(wrong))
	if len(a) > longest {
		return ""
	}
	best, least := "", len(a)/3+1
	if len(a) == 2 {
		least++
	}
	for _, name := range names {
		if name == wrong || len(name) > 4*longest {
			continue
		}
		b := []rune(strings.ToLower(name))
		if max(len(a)-len(b), len(b)-len(a)) >= least {
			continue
		}
		if d := edits(a, b); d < least {
			best, least = name, d
		}
	}
	return best
}

// edits counts the letters to add, drop, change or swap with a neighbour to make b of a.
func edits(a, b []rune) int {
	older, old, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range old {
		old[j] = j
	}
	for i := range a {
		row[0] = i + 1
		for j := range b {
			change := old[j]
			if a[i] != b[j] {
				change++
			}
			row[j+1] = min(change, old[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
		older, old, row = old, row, older
	}
	return old[len(b)]
}

// List joins names for a sentence, as in "a, b or c", and cuts a long list short.
func List(names []string, conjunction string) string {
	const most = 24
	shown := make([]string, 0, min(len(names), most)+1)
	for _, name := range names[:min(len(names), most)] {
		shown = append(shown, Clip(name))
	}
	if len(names) > most {
		shown = append(shown, fmt.Sprintf("%d more", len(names)-most))
	}
	if len(shown) < 2 {
		return strings.Join(shown, "")
	}
	return strings.Join(shown[:len(shown)-1], ", ") + " " + conjunction + " " + shown[len(shown)-1]
}

// Fold makes "Cold Gap" meet "cold  gap" and "cold_gap".
func Fold(name string) string {
	name = strings.ToLower(name)
	if !strings.ContainsAny(name, " _\t\u00a0") {
		return name
	}
	return strings.Join(strings.Fields(strings.ReplaceAll(name, "_", " ")), " ")
}
