package main

import (
	"fmt"
	"math/rand/v2"

	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/lang"
)

// priceRules is the rule that every engine is given, each in its own language. A refused step is -1.
const priceRules = `ruleset "Prices"
grid square
input weather: fair | rain | gale
input load: 0..99
stance standing = 1
stance prone = 0
terrain grass = 1
terrain scrub = 2
terrain forest = 3
terrain marsh = 5
pool movement
table wind {
  | weather | drag |
  | fair    | 1    |
  | rain    | 2    |
  | gale    | 3    |
}
move walk {
  cost = terrain.cost + max(rise, 0)
  fee = 1 when load > 50
  forbid "too steep" when abs(rise) > 2
}
multiplier crawling = 2 when stance == prone
multiplier headwind = wind[weather].drag
`

type situation struct {
	terrain, stance, weather string
	rise, load               int
}

// situations returns all 16,800 distinct ones, shuffled.
func situations() (all []situation) {
	for _, terrain := range hillTerrains() {
		for _, stance := range []string{"standing", "prone"} {
			for _, weather := range []string{"fair", "rain", "gale"} {
				for n := range 7 * 100 {
					all = append(all, situation{terrain, stance, weather, n%7 - 3, n / 7})
				}
			}
		}
	}
	rand.New(rand.NewPCG(5, 6)).Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return all
}

// An engine is ready to price situations, whose inputs it has already converted to its liking.
type engine struct {
	name string
	// begin, if set, starts each run, and counts in its time.
	begin func() error
	price func(i int) (int64, error)
}

func (e engine) contender(count, passes int) contender {
	return contender{e.name, func() (string, error) {
		if e.begin != nil {
			if err := e.begin(); err != nil {
				return "", err
			}
		}
		var sum int64
		for range passes {
			for i := range count {
				price, err := e.price(i)
				if err != nil {
					return "", err
				}
				sum += price * int64(i+1)
			}
		}
		return fmt.Sprint("checksum ", sum), nil
	}}
}

func (b *bench) price() error {
	all := situations()[:b.size(16_800, 1000)]
	var engines []engine
	for _, prepare := range []func([]situation) (engine, error){rulecEngine, celEngine, exprEngine, opaEngine} {
		e, err := prepare(all)
		if err != nil {
			return err
		}
		engines = append(engines, e)
	}
	fresh, passes := engines[0], b.size(20, 1)
	if err := fresh.begin(); err != nil {
		return err
	}
	engines[0].begin = nil
	var warm []contender
	for _, e := range engines {
		warm = append(warm, e.contender(1000, passes))
	}
	fmt.Println("  1,000 situations, warm; time for one step")
	if err := b.compare(15, 1000*passes, warm...); err != nil {
		return err
	}
	fmt.Println("  each situation new, to a new pricer; time for one step")
	return b.compare(15, len(all), fresh.contender(len(all), 1), engines[1].contender(len(all), 1))
}

func rulecEngine(all []situation) (engine, error) {
	rules, err := interp.Compile(lang.Source{Name: "prices.rule", Data: []byte(priceRules)}, nil)
	inputs := make([][5]interp.Value, len(all))
	for i, s := range all {
		inputs[i] = [...]interp.Value{
			interp.Symbol(s.terrain), interp.Symbol(s.stance), interp.Symbol(s.weather), interp.Int(int32(s.rise)), interp.Int(int32(s.load)),
		}
	}
	var pricer *interp.Pricer
	begin := func() (err error) {
		pricer, err = rules.Pricer("walk", []string{"terrain", "stance", "weather", "rise", "load"})
		return err
	}
	return engine{"rulec", begin, func(i int) (int64, error) {
		quote, err := pricer.Price(inputs[i][:]...)
		if err != nil || !quote.Legal {
			return -1, err
		}
		price, _ := quote.Cost[0].Value.Fraction()
		return price, nil
	}}, err
}
