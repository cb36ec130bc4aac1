package batch

import (
	"context"
	"encoding/json"
	"errors"
	"strings"

	"github.com/rulec/rulec/cmd/internal/host/memcap"
	"github.com/rulec/rulec/cmd/internal/outline"
	"github.com/rulec/rulec/cmd/internal/place"
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/mapfile"
	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/board"
	"github.com/rulec/rulec/lang"
)

// A server holds what has been loaded.
type server struct {
	rulesets cache[string, *interp.Ruleset]
	maps     cache[mapKey, *board.Map]
}

type mapKey struct {
	path    string
	options board.Options
}

// An Evaluation is the answer of eval.
type Evaluation struct {
	Value interp.Value `json:"value"`
	Exact string       `json:"exact"`
}

func (s *server) answer(ctx context.Context, line []byte) (id json.RawMessage, answer any, err error) {
	var q query
	if err = q.parse(line); err == nil {
		answer, err = s.ask(ctx, &q)
	}
	return q.id, answer, err
}

func (s *server) ask(ctx context.Context, q *query) (any, error) {
	rules, err := s.ruleset(q.rules)
	if err == nil && q.placed {
		q.Start, err = q.place.Start(s.readMap)
	}
	if err != nil {
		return nil, err
	}
	switch q.command {
	case "cost":
		return cost(rules, q)
	case "eval":
		if strings.TrimSpace(q.expression) == "" {
			return nil, errors.New(`eval needs an "expression"`)
		}
		x, err := rules.Eval(q.expression, q.Settings...)
		return Evaluation{x, x.String()}, err
	case "reach":
		return memcap.Search(ctx, q.Query, rules.Reach)
	case "path":
		if q.To, err = place.Goal(q.Map, q.to); err != nil {
			return nil, err
		}
		return memcap.Search(ctx, q.Query, rules.Path)
	}
	return outline.Of(rules), nil
}

func cost(rules *interp.Ruleset, q *query) (*interp.Answer, error) {
	plan := q.plan
	if strings.Trim(plan, "; \t\r\n") == "" {
		return nil, errors.New(`cost needs a "plan"`)
	}
	if q.Settings != nil {
		plan = strings.Join(q.Settings, " ") + "; " + plan
	}
	if q.placed {
		return rules.CostOn(q.Start, plan)
	}
	return rules.Cost(plan)
}

func (s *server) ruleset(name string) (*interp.Ruleset, error) {
	const mostRulesets, mostBytes = 64, 2 * ir.MaxFileSize
	return s.rulesets.get(name, mostRulesets, mostBytes, func(e *entry[*interp.Ruleset]) error {
		watch := func(path string) { e.watch(path, ir.MaxFileSize) }
		if _, bundled := rulefile.FindGame(name); !bundled {
			watch(name)
		}
		src, err := rulefile.Open(name)
		if err != nil {
			return err
		}
		e.value, err = interp.Compile(src, func(from, base string, path bool) (lang.Source, error) {
			if path {
				watch(rulefile.BasePath(from, base))
			}
			return rulefile.Resolve(from, base, path)
		})
		return err
	})
}

func (s *server) readMap(path string, o board.Options) (*board.Map, error) {
	const mostMaps, mostBytes, bytesInCell = 32, 256 << 20, 8
	return s.maps.get(mapKey{path, o}, mostMaps, mostBytes, func(e *entry[*board.Map]) (err error) {
		e.watch(path, mapfile.MaxBytes)
		if e.value, err = board.Read(path, o); err == nil {
			width, height := e.value.Size()
			e.bytes += bytesInCell * int64(width) * int64(height)
		}
		return err
	})
}
