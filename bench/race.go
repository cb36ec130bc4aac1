package main

import (
	"fmt"
	"runtime"
	"slices"
	"time"
)

// A contender does the work once, and returns a summary of its answer for comparing.
type contender struct {
	name string
	run  func() (answer string, err error)
}

// race checks that the contenders agree, and returns the median time of each. They take turns, so
// that whatever else the machine does falls on all alike. A slow one sits out once it has had its share.
func (b *bench) race(rounds int, contenders ...contender) ([]time.Duration, error) {
	const share, fewest = 6 * time.Second, 3
	samples, spent := make([][]time.Duration, len(contenders)), make([]time.Duration, len(contenders))
	var agreed string
	for round := range b.size(rounds, 1) {
		for i, c := range contenders {
			if round >= fewest && spent[i] > share {
				continue
			}
			runtime.GC()
			began := time.Now()
			answer, err := c.run()
			took := time.Since(began)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", c.name, err)
			}
			if samples[i], spent[i] = append(samples[i], took), spent[i]+took; agreed == "" {
				agreed = answer
			}
			if answer != agreed && answer != noAnswer {
				return nil, fmt.Errorf("%s says %s, but %s says %s", c.name, answer, contenders[0].name, agreed)
			}
		}
	}
	if len(contenders) > 1 && b.check && agreed != noAnswer {
		fmt.Printf("  agreed: %s\n", agreed)
	}
	medians := make([]time.Duration, len(contenders))
	for i, times := range samples {
		slices.Sort(times)
		medians[i] = times[len(times)/2]
	}
	return medians, nil
}

// noAnswer is the answer of a contender that is only a yardstick of time.
const noAnswer = "none"

// compare races rulec, the first contender, against the others, and prints each one's time for one
// of so many units of work, with its ratio to rulec's.
func (b *bench) compare(rounds, units int, contenders ...contender) error {
	times, err := b.race(rounds, contenders...)
	if err != nil || b.check {
		return err
	}
	for i, c := range contenders {
		fmt.Printf("  %-28s %10s", c.name, brief(float64(times[i])/float64(units)))
		if ratio := float64(times[0]) / float64(times[i]); i > 0 {
			fmt.Printf("   rulec takes %.3g× its time (%.3g× as fast)", ratio, 1/ratio)
		}
		fmt.Println()
	}
	return nil
}

func brief(nanoseconds float64) string {
	unit := 0
	for ; nanoseconds >= 999.5 && unit < 3; unit++ {
		nanoseconds /= 1000
	}
	return fmt.Sprintf("%.3g %s", nanoseconds, [...]string{"ns", "µs", "ms", "s"}[unit])
}
