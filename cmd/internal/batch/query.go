package batch

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rulec/rulec/cmd/internal/place"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/board"
)

// A query is one line. Its fields are named for the words and flags of the command line.
type query struct {
	interp.Query
	id                                   json.RawMessage
	command, rules, plan, expression, to string
	place                                place.Place
	// placed is whether any field speaks of a map.
	placed bool
}

const (
	mapFields    = " map from layout open_doors terrain figures"
	searchFields = mapFields + " moves safe limit"
)

// fieldsOf lists what a command takes. It is nil for what is no command.
func fieldsOf(command string) []string {
	own, ok := map[string]string{
		"cost": " set plan" + mapFields, "eval": " set expression", "show": "",
		"reach": " set turns" + searchFields, "path": " set to minimize" + searchFields,
	}[command]
	if !ok {
		return nil
	}
	return strings.Fields("id command rules" + own)
}

// parse keeps the id of a line that is an object, whatever else is wrong with it.
func (q *query) parse(line []byte) error {
	switch {
	case len(line) > maxLine:
		return fmt.Errorf("this line is past the limit of %d MiB", maxLine>>20)
	case !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0:
		return errors.New("this line is not UTF-8 text")
	}
	var fields map[string]json.RawMessage
	err := json.Unmarshal(bytes.TrimPrefix(line, []byte("\ufeff")), &fields)
	if bad, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("this line is not JSON, at byte %d: %w", bad.Offset, err)
	} else if fields == nil {
		return errors.New(`a query is one object on one line, such as {"command": "cost", "rules": "sweat", "plan": "walk"}`)
	}
	q.id = fields["id"]
	_ = json.Unmarshal(fields["command"], &q.command)
	known := fieldsOf(q.command)
	if known == nil {
		return errors.New(`"command" must be cost, eval, reach, path or show`)
	}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if string(fields[name]) == "null" {
			continue
		}
		if !slices.Contains(known, name) {
			return fmt.Errorf("%s has no field %q; its fields are %s", q.command, source.Clip(name), source.List(known, "and"))
		}
		if want := q.set(name, fields[name]); want != "" {
			return fmt.Errorf("%q must be %s", name, want)
		}
		q.placed = q.placed || slices.Contains(strings.Fields(mapFields), name)
	}
	if q.rules == "" {
		return errors.New(`"rules" must be a rule file or the name of a bundled game`)
	}
	return nil
}

// set takes in a field, or else says what it has to be.
func (q *query) set(name string, raw json.RawMessage) (want string) {
	var into any
	want = "a string"
	switch name {
	case "id", "command":
		return ""
	case "rules":
		into = &q.rules
	case "plan":
		into = &q.plan
	case "expression":
		into = &q.expression
	case "map":
		into = &q.place.Map
	case "layout":
		into = &q.place.Options.Layout
	case "minimize":
		into = &q.Minimize
	case "from":
		into, want = (*cell)(&q.place.From), cellForms
	case "to":
		into, want = (*cell)(&q.to), cellForms
	case "set":
		into, want = (*settings)(&q.Settings), `an object of numbers, booleans and symbols, such as {"speed": 6, "stance": "prone"}`
	case "terrain":
		into, want = &q.place.Terrain, `an object such as {"woods": "rough"}`
	case "figures":
		into, want = &q.place.Figures, `a list such as ["enemy@3,4"]`
	case "moves":
		into, want = &q.Moves, "a list of the names of moves"
	case "open_doors":
		into, want = &q.place.Options.OpenDoors, "true or false"
	case "safe":
		into, want = &q.Safe, "true or false"
	case "turns":
		into, want = (*count)(&q.Turns), "a whole number from 1 up"
	case "limit":
		into, want = (*count)(&q.Limit), "a whole number from 1 up"
	}
	if json.Unmarshal(raw, into) != nil {
		return want
	}
	return ""
}

// errForm is never shown: set says what form a field has.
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

const cellForms = `"X,Y", [X, Y], {"x": X, "y": Y} or a place that the map names`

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
