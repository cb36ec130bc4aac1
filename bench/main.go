// Bench runs rulec and its peers on the same work in one run, checks that their answers agree, and
// prints their times as ratios. Run it from this folder:
//
//	go run .                  everything
//	go run . -only price      the sections whose name has that word
//	go run . -check           small sizes and no timing, to see that the answers agree
//	go run . -city FILE.map   the whole-process route on a Moving AI map, instead of a drawn one
//	go run . -released FILE   also races an earlier rulec on category
package main

import (
	"flag"
	"fmt"
	"os"
	"runtime"
	"strings"
)

// A bench is one run.
type bench struct {
	// check runs each contender once, on small work.
	check bool
	city  string
	// released is an earlier rulec to race, or empty.
	released string
	// scratch is a folder for binaries and maps.
	scratch string
}

func main() {
	var b bench
	flag.BoolVar(&b.check, "check", false, "only check, on small work, that the contenders agree")
	flag.StringVar(&b.city, "city", "", "a Moving AI `map` for the whole-process route")
	flag.StringVar(&b.released, "released", "", "the `program` of an earlier release, to race on category")
	only := flag.String("only", "", "run the sections whose name has this `word`")
	flag.Parse()
	if err := b.run(*only); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func (b *bench) run(only string) (err error) {
	if b.scratch, err = os.MkdirTemp("", "rulec-bench"); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(b.scratch) }()
	fmt.Printf("%s, %s/%s, %d cores\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	ran := false
	for _, section := range []struct {
		name string
		run  func() error
	}{
		// This one comes first, while there is little memory here to count towards its children's.
		{"city: one route under the octile rule, whole process", b.cityRoute},
		{"field: costs to every cell of a weighted map with slopes", b.field},
		{"suit: a many-turn route for powersuit, with walk, leap and jets", b.suit},
		{"category: one turn of ten phases, on 40×40", b.category},
		{"crowded: the questions with the most positions, whole process", b.crowded},
		{"price: single steps through the Go API", b.price},
		{"reach: one turn with every move allowed, on 40×40", b.reach},
		{"odds: the best chance for every square of a crowded 26×15 pitch", b.odds},
		{"boards: one route over areas, and one through portals", b.boards},
		{"start: cost, whole process", b.start},
		{"scale: ten times the cells", b.scale},
		{"growth: every command at its usual size and at ten times that, whole process", b.growth},
	} {
		if name, _, _ := strings.Cut(section.name, ":"); !strings.Contains(name, only) {
			continue
		}
		ran = true
		fmt.Printf("\n%s\n", section.name)
		if err := section.run(); err != nil {
			return fmt.Errorf("%s: %w", section.name, err)
		}
	}
	if !ran {
		return fmt.Errorf("no section is called %q", only)
	}
	return nil
}

// size returns the size of the work: the full one, or the small one when only checking.
func (b *bench) size(full, small int) int {
	if b.check {
		return small
	}
	return full
}
