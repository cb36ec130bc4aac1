package main

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
)

// A command is one line for a shell.
type command struct {
	words    []string
	from, to string
	appends  bool
}

// parseCommand splits a line as a POSIX shell would. It refuses what a shell would read in some
// other way, such as a bare ; or (, so that an example that passes can also be pasted.
func parseCommand(line string) (c command, err error) {
	var redirect *string
	for {
		if line = strings.TrimLeft(line, " \t"); line == "" || line[0] == '#' {
			if redirect != nil {
				err = errors.New("< or > needs a file")
			}
			return c, err
		}
		switch {
		case line[0] == '<':
			redirect, line = &c.from, line[1:]
		case line[0] == '>':
			line, c.appends = strings.CutPrefix(line[1:], ">")
			redirect = &c.to
		case line == "$?":
			c.words, line = append(c.words, line), ""
		default:
			var word string
			if word, line, err = cutWord(line); err != nil {
				return c, err
			}
			if redirect != nil {
				*redirect, redirect = word, nil
			} else {
				c.words = append(c.words, word)
			}
		}
	}
}

func cutWord(line string) (word, rest string, err error) {
	var b strings.Builder
	var quote byte
	for i := 0; i < len(line); i++ {
		switch ch := line[i]; {
		case quote == 0 && strings.IndexByte(" \t<>", ch) >= 0:
			return b.String(), line[i:], nil
		case quote == 0 && (ch == '"' || ch == '\''):
			quote = ch
		case quote != 0 && ch == quote:
			quote = 0
		case quote == '\'':
			b.WriteByte(ch)
		case ch == '\\' && i+1 < len(line) && (quote == 0 || strings.IndexByte("\"\\$`", line[i+1]) >= 0):
			i++
			b.WriteByte(line[i])
		case ch == '$' || ch == '`' || quote == 0 && strings.IndexByte(";&|()*?[", ch) >= 0:
			return "", "", fmt.Errorf("a shell gives %c a meaning of its own here; put it in single quotes", ch)
		default:
			b.WriteByte(ch)
		}
	}
	if quote != 0 {
		err = errors.New("a quote is never closed")
	}
	return b.String(), "", err
}

func TestExamplesAreSplitAsAShellWould(t *testing.T) {
	for line, want := range map[string]command{
		`a "b; c" 'd "e"' f\ g "" # h`: {words: []string{"a", "b; c", `d "e"`, "f g", ""}},
		`a "\"b\" \n" x"y z"`:          {words: []string{"a", `"b" \n`, "xy z"}},
		`a <in b >> "out put"`:         {words: []string{"a", "b"}, from: "in", to: "out put", appends: true},
	} {
		if got, err := parseCommand(line); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", line, got, err)
		}
	}
	for _, line := range []string{`a; b`, `f(2)`, `a "b`, `a >`, `a | b`, `"$HOME"`} {
		if _, err := parseCommand(line); err == nil {
			t.Errorf("%s was accepted", line)
		}
	}
}
