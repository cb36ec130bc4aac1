package batch

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rulec/rulec/cmd/internal/service"
	"github.com/rulec/rulec/internal/source"
)

// A query is one line: an id, a command, and the fields of that command's request.
type query map[string]json.RawMessage

func parse(line []byte) (q query, err error) {
	switch {
	case len(line) > maxLine:
		return nil, fmt.Errorf("this line is past the limit of %d MiB", maxLine>>20)
	case !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0:
		return nil, errors.New("this line is not UTF-8 text")
	}
	err = json.Unmarshal(bytes.TrimPrefix(line, []byte("\ufeff")), &q)
	if bad, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fmt.Errorf("this line is not JSON, at byte %d: %w", bad.Offset, err)
	} else if q == nil {
		return nil, errors.New(`a query is one object on one line, such as {"command": "cost", "rules": "sweat", "plan": "walk"}`)
	}
	return q, nil
}

// text returns a field that is a string, and otherwise "".
func (q query) text(name string) (text string) {
	_ = json.Unmarshal(q[name], &text)
	return text
}

func (q query) answer(ctx context.Context, job *service.Job) (any, error) {
	switch q.text("command") {
	case "cost":
		return ask(q, func(r service.Cost) (any, error) {
			if strings.Trim(r.Plan, "; \t\r\n") == "" {
				return nil, errors.New(`cost needs a "plan"`)
			}
			return job.Cost(r)
		})
	case "eval":
		return ask(q, func(r service.Eval) (any, error) {
			if strings.TrimSpace(r.Expression) == "" {
				return nil, errors.New(`eval needs an "expression"`)
			}
			return job.Eval(r)
		})
	case "reach":
		return ask(q, func(r service.Reach) (any, error) {
			reach, _, err := job.Reach(ctx, r)
			return reach, err
		})
	case "path":
		return ask(q, func(r service.Path) (any, error) {
			route, _, err := job.Path(ctx, r)
			return route, err
		})
	case "show":
		return ask(q, job.Show)
	}
	return nil, errors.New(`"command" must be cost, eval, reach, path or show`)
}

// ask fills in a request, and has it answered.
func ask[Request, Answer any](q query, answer func(Request) (Answer, error)) (any, error) {
	var request Request
	known, fields := []string{"id", "command"}, map[string][]int{}
	for _, f := range reflect.VisibleFields(reflect.TypeFor[Request]()) {
		if name := f.Tag.Get("json"); name != "" && name != "-" {
			known, fields[name] = append(known, name), f.Index
		}
	}
	with, _ := reflect.TypeFor[service.Rules]().FieldByName("With")
	known, fields["with"] = append(known, "with"), slices.Concat(fields["rules"], with.Index)
	for _, name := range slices.Sorted(maps.Keys(q)) {
		if string(q[name]) == "null" || name == "id" || name == "command" {
			continue
		}
		if fields[name] == nil {
			return nil, fmt.Errorf("%s has no field %q; its fields are %s", q.text("command"), source.Clip(name), source.List(known, "and"))
		}
		if into, want := form(name, field(&request, fields[name])); json.Unmarshal(q[name], into) != nil {
			return nil, fmt.Errorf("%q must be %s", name, want)
		}
	}
	if q.text("rules") == "" {
		return nil, errors.New(`"rules" must be a rule file or the name of a bundled game`)
	}
	return answer(request)
}

// field returns a pointer to a field of a request, and makes any part that it lies in.
func field(request any, index []int) any {
	v := reflect.ValueOf(request)
	for _, i := range index {
		if v.Kind() == reflect.Pointer && v.IsNil() {
			v.Set(reflect.New(v.Type().Elem()))
		}
		v = reflect.Indirect(v).Field(i)
	}
	return v.Addr().Interface()
}
