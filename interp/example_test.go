package interp_test

import (
	"context"
	"fmt"
	"log"

	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/board"
	"github.com/rulec/rulec/lang"
)

func ExampleRuleset_Cost() {
	rules, err := interp.Load("powersuit")
	if err != nil {
		log.Fatal(err)
	}
	answer, err := rules.Cost("walk terrain=rough rise=1; walk rise=2")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(answer.Cost.Get("movement"), "movement")
	fmt.Println("step", answer.Refusal.Step, "is refused by a", answer.Refusal.Kind)
	// Output:
	// 3 movement
	// step 2 is refused by a rule
}

func ExampleCompile() {
	rules, err := interp.Compile(lang.Source{Name: "roads.rule", Data: []byte(`
		input speed: 1..9 = 4
		let hexes_by_road = speed / (1/3)
	`)}, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(rules.Eval("hexes_by_road", "speed=5"))
	// Output: 15 <nil>
}

func ExampleNumber() {
	third, err := interp.Number("2/6")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(third.Fraction())
	// Output: 1 3
}

func ExampleRuleset_Reach() {
	rules, err := interp.Load("sweat")
	if err != nil {
		log.Fatal(err)
	}
	reach, err := rules.Reach(context.Background(), interp.Query{Moves: []string{"walk"}})
	if err != nil {
		log.Fatal(err)
	}
	far, _ := reach.At(board.Cell{X: reach.From().X + 4, Y: reach.From().Y})
	fmt.Println(reach.Len(), "squares; the farthest costs", far.Cost.Get("sweat"), "sweat")
	// Output: 81 squares; the farthest costs 2 sweat
}

func ExampleRuleset_Path() {
	rules, err := interp.Load("powersuit")
	if err != nil {
		log.Fatal(err)
	}
	m, err := board.Parse("strip.csv", []byte("clear,mud,rough\n"), board.Options{})
	if err != nil {
		log.Fatal(err)
	}
	route, err := rules.Path(context.Background(), interp.Query{Start: interp.Start{Map: m}, To: board.Cell{X: 2}, Moves: []string{"walk"}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(route.Plan, "costs", route.Cost.Get("movement"))
	// Output: walk @1,0; next; walk @2,0; end costs 5
}

func ExampleRuleset_Pricer() {
	rules, err := interp.Load("powersuit")
	if err != nil {
		log.Fatal(err)
	}
	pricer, err := rules.Pricer("walk", []string{"terrain", "rise"}, "MA=10")
	if err != nil {
		log.Fatal(err)
	}
	for _, terrain := range []string{"clear", "rough", "mud"} {
		quote, err := pricer.Price(interp.Symbol(terrain), interp.Int(1))
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println("up into", terrain, quote.Cost.Get("movement"))
	}
	// Output:
	// up into clear 2
	// up into rough 3
	// up into mud 4
}
