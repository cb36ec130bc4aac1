package main

import (
	"context"
	"encoding/json"
	"errors"

	"cel.dev/cel-go/cel"
	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/vm"
	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/rego"
)

// Each peer compiles priceRules once, with its optimiser on, and has its inputs built beforehand.

func (s situation) fields() map[string]any {
	return map[string]any{"terrain": s.terrain, "stance": s.stance, "weather": s.weather, "rise": s.rise, "load": s.load}
}

const celRule = `rise > 2 || rise < -2 ? -1 :
  ({"grass": 1, "scrub": 2, "forest": 3, "marsh": 5}[terrain] + (rise > 0 ? rise : 0))
  * (stance == "prone" ? 2 : 1) * {"fair": 1, "rain": 2, "gale": 3}[weather] + (load > 50 ? 1 : 0)`

func celEngine(all []situation) (engine, error) {
	env, err := cel.NewEnv(cel.Variable("terrain", cel.StringType), cel.Variable("stance", cel.StringType),
		cel.Variable("weather", cel.StringType), cel.Variable("rise", cel.IntType), cel.Variable("load", cel.IntType))
	if err != nil {
		return engine{}, err
	}
	checked, issues := env.Compile(celRule)
	if err := issues.Err(); err != nil {
		return engine{}, err
	}
	program, err := env.Program(checked, cel.EvalOptions(cel.OptOptimize))
	inputs := make([]cel.Activation, len(all))
	for i := 0; i < len(all) && err == nil; i++ {
		inputs[i], err = cel.NewActivation(all[i].fields())
	}
	return engine{name: "cel-go", price: func(i int) (int64, error) {
		out, _, err := program.Eval(inputs[i])
		if err != nil {
			return 0, err
		}
		return out.Value().(int64), nil
	}}, err
}

const exprRule = `abs(rise) > 2 ? -1 :
  (costs[terrain] + max(rise, 0)) * (stance == "prone" ? 2 : 1) * drag[weather] + (load > 50 ? 1 : 0)`

func exprEngine(all []situation) (engine, error) {
	costs, drag := map[string]int{"grass": 1, "scrub": 2, "forest": 3, "marsh": 5}, map[string]int{"fair": 1, "rain": 2, "gale": 3}
	inputs := make([]map[string]any, len(all))
	for i, s := range all {
		inputs[i] = s.fields()
		inputs[i]["costs"], inputs[i]["drag"] = costs, drag
	}
	program, err := expr.Compile(exprRule, expr.Env(inputs[0]), expr.AsInt())
	var machine vm.VM
	return engine{name: "plain expr", price: func(i int) (int64, error) {
		out, err := machine.Run(program, inputs[i])
		if err != nil {
			return 0, err
		}
		return int64(out.(int)), nil
	}}, err
}

const regoRule = `package movement

costs := {"grass": 1, "scrub": 2, "forest": 3, "marsh": 5}
drag := {"fair": 1, "rain": 2, "gale": 3}

default crawling := 1
crawling := 2 if input.stance == "prone"

default fee := 0
fee := 1 if input.load > 50

default price := -1
price := ((costs[input.terrain] + max([input.rise, 0])) * crawling * drag[input.weather]) + fee if abs(input.rise) <= 2
`

func opaEngine(all []situation) (engine, error) {
	ctx := context.Background()
	query, err := rego.New(rego.Query("data.movement.price"), rego.Module("movement.rego", regoRule)).PrepareForEval(ctx)
	inputs := make([]ast.Value, len(all))
	for i := 0; i < len(all) && err == nil; i++ {
		inputs[i], err = ast.InterfaceToValue(all[i].fields())
	}
	return engine{name: "OPA", price: func(i int) (int64, error) {
		results, err := query.Eval(ctx, rego.EvalParsedInput(inputs[i]))
		if err != nil {
			return 0, err
		}
		if len(results) != 1 {
			return 0, errors.New("the policy gave no price")
		}
		return results[0].Expressions[0].Value.(json.Number).Int64()
	}}, err
}
