package batch

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/rulec/rulec/cmd/internal/service"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/interp/board"
)

// form returns what reads a field's JSON, and words for what that has to be.
func form(name string, field any) (into any, want string) {
	switch name {
	case "rules":
		return &field.(*service.Rules).File, "a string"
	case "from", "to":
		return (*cell)(field.(*string)), `"X,Y", [X, Y], {"x": X, "y": Y} or a place that the map names`
	case "set":
		return (*settings)(field.(*[]string)), `an object of numbers, booleans and symbols, such as {"speed": 6, "stance": "prone"}`
	case "terrain":
		return field, `an object such as {"woods": "rough"}`
	case "with":
		return field, `a list such as ["weather", "house.rule"]`
	case "figures":
		return field, `a list such as ["enemy@3,4"]`
	}
	switch field := field.(type) {
	case *int:
		return (*count)(field), "a whole number from 1 up"
	case *bool:
		return field, "true or false"
	case *[]string:
		return field, "a list of the names of " + name
	}
	return field, "a string"
}

// asField spells an option as a query gives it.
func asField(o source.Option) string {
	name, value := strings.ReplaceAll(o.Name, "-", "_"), quote(o.Value)
	switch o.Name {
	case "figure":
		name, value = "figures", "["+value+"]"
	case "terrain":
		var pairs []string
		for pair := range strings.SplitAfterSeq(o.Value, "=,") {
			from, to, _ := strings.Cut(strings.TrimSuffix(pair, ","), "=")
			pairs = append(pairs, quote(from)+": "+quote(to))
		}
		value = "{" + strings.Join(pairs, ", ") + "}"
	}
	if o.Value == "" {
		return quote(name)
	}
	return quote(name) + ": " + value
}

// quote makes a JSON string of a word, which may be in quotes for a shell.
func quote(word string) string {
	text, _ := json.Marshal(strings.Trim(word, `"`))
	return string(text)
}

// errForm is never shown: form says what a field has to be.
var errForm = errors.New("wrong form")

type count int

func (n *count) UnmarshalJSON(data []byte) error {
	if err := json.Unmarshal(data, (*int)(n)); err != nil || *n < 1 {
		return errForm
	}
	return nil
}

// A cell is X,Y or a place's name. It may also be given as answers give it, or as a pair.
type cell string

func (c *cell) UnmarshalJSON(data []byte) error {
	var pair []*int
	var named struct{ X, Y *int }
	switch {
	case json.Unmarshal(data, (*string)(c)) == nil:
		return nil
	case json.Unmarshal(data, &named) == nil:
		pair = []*int{named.X, named.Y}
	case json.Unmarshal(data, &pair) != nil:
		return errForm
	}
	if len(pair) != 2 || slices.Contains(pair, nil) {
		return errForm
	}
	*c = cell(board.Cell{X: *pair[0], Y: *pair[1]}.String())
	return nil
}

// settings are name=value words. Numbers keep their digits, so that 0.1 stays exact.
type settings []string

func (s *settings) UnmarshalJSON(data []byte) error {
	var values map[string]json.RawMessage
	if err := json.Unmarshal(data, &values); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		word := string(values[name])
		if word[0] == '"' {
			_ = json.Unmarshal(values[name], &word) // it was checked as a part of data
		}
		// Anything that could end the word would let a value bring steps of its own into a plan.
		if word == "" || string(values[name]) == "null" || strings.ContainsAny(name+word, ";#=[{") || len(strings.Fields("x"+name+word+"x")) > 1 {
			return errForm
		}
		*s = append(*s, name+"="+word)
	}
	return nil
}
