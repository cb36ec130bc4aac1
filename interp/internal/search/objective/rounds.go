package objective

import (
	"errors"
	"math"
	"slices"

	"github.com/rulec/rulec/interp/internal/search/frontier"
	"github.com/rulec/rulec/interp/internal/search/topology"
)

// rounds finds the routes of fewest turns and least amounts. Most searches are one plain round.
//
// Where the mover has so much state that each node gets a crowd of positions, nearly all of those are of
// routes that wander. The search then starts again behind a [sieve], for one number of turns after another
// and with more slack in each round. A node has its answer once the best route to it lies within the slack,
// and later rounds go only towards the nodes that have none.
type rounds struct {
	frontier.Problem
	labels *frontier.Labelling
	// pace is nil where nothing may be bounded, and sieve until the rounds behind it begin.
	pace  *pace
	sieve *sieve
	// mayIdle is whether standing idle could spare a route a check or an effect.
	mayIdle bool
	// idlers are the nodes whose answers do stand idle.
	idlers []topology.Node
	// answers counts the nodes that have theirs.
	answers int
	// nextLook is the number of positions at which to look at their crowding again.
	nextLook int
}

// ErrOutgrown ends a provisional search that is large, and likely to meet the border.
var ErrOutgrown = errors.New("the window on open ground is too small")

// A search is crowded with so many positions in all, and so many to a node. Where the rules have met few
// kinds of ground, the pace is cheap to find, and fewer will do.
const crowd, earlyCrowd, crowdAtANode, fewGrounds = 1 << 17, 1 << 12, 48, 16

func (s *rounds) run() error {
	plain := frontier.Round{Turns: s.Turns}
	if s.pace != nil {
		if plain.Quits, s.nextLook = s.crowded, earlyCrowd; !s.Goal.Every() {
			plain.Bound = s.pace
		}
	}
	finished, err := s.labels.Run(plain)
	if err == nil && !finished {
		s.labels.Sweep()
		if finished, err = s.sift(); finished || err != nil {
			return err
		}
		plain.Quits = nil
		_, err = s.labels.Run(plain)
	}
	if err != nil {
		return err
	}
	s.keep(func(frontier.Route) bool { return true })
	plain.Quits = nil
	return s.hasten(plain)
}

// crowded reports whether to change to the sieve. Once a search is crowded, finding the pace gets most of the work.
func (s *rounds) crowded() bool {
	const most = 5
	if s.Eager {
		s.pace.sixths = 1000
	} else if s.pace.sixths < most && s.labels.Positions() >= s.nextLook {
		positions, nodes := s.labels.Crowding()
		if s.nextLook *= 2; positions >= crowdAtANode*nodes && (positions >= crowd || s.Cache.Grounds() <= fewGrounds) {
			s.pace.sixths = most
		}
	}
	if s.pace.sixths < most {
		return false
	}
	// An error of the pace's that matters is met by the search too.
	ready, _ := s.pace.Advance()
	return ready
}

// keep makes answers of the round's routes that are final, where there are none yet.
func (s *rounds) keep(final func(frontier.Route) bool) {
	for route := range s.labels.All() {
		if s.labels.Kept(s.labels.Last(route).Node) == 0 && final(route) {
			s.labels.Keep(route)
			if s.answers++; s.mayIdle && s.labels.Idles(route) {
				s.idlers = append(s.idlers, s.labels.Last(route).Node)
			}
		}
	}
}

// hasten replaces each answer that stands idle with a route that does not, if one is as cheap and there sooner.
func (s *rounds) hasten(r frontier.Round) error {
	if s.idlers == nil {
		return nil
	}
	r.Prompt = true
	_, err := s.labels.Run(r)
	for _, n := range s.idlers {
		if route, found := s.labels.At(n); found && s.labels.Hastens(route, s.labels.Kept(n)) {
			s.labels.Keep(route)
		}
	}
	s.idlers = nil
	return err
}

// sift reports whether it has found all the answers. It gives way to a plain round when further turns bring none.
func (s *rounds) sift() (finished bool, err error) {
	if s.sieve, err = newSieve(s.pace); s.sieve == nil {
		return false, err
	} else if s.Provisional && slices.ContainsFunc(s.sieve.nodes, s.Cache.Topology().NearBorder) {
		return false, ErrOutgrown
	}
	last, fruitless, turns := int64(s.Turns), 0, int64(math.MaxInt32)
	if last == 0 {
		last = math.MaxInt32
	}
	for _, n := range s.sieve.wanted(last) {
		turns = min(turns, s.sieve.soonest(n))
	}
	for patience := map[bool]int{true: 1, false: 6}[s.Goal.Every()]; turns <= last && turns < math.MaxInt32 && fruitless < patience; turns++ {
		before := s.answers
		if err := s.siftTurns(int(turns)); err != nil || s.answers > 0 && len(s.unanswered(last)) == 0 {
			return true, err
		} else if s.answers == before {
			fruitless++
		}
	}
	// A goal that is not reached is explained from the nearest position, which the sieve has left out.
	return s.Goal.Every() && turns > last, nil
}

func (s *rounds) unanswered(turns int64) []int32 {
	if s.answers > 0 && !s.Goal.Every() {
		return nil
	}
	return slices.DeleteFunc(s.sieve.wanted(turns), func(n int32) bool { return s.labels.Kept(s.sieve.nodes[n]) != 0 })
}

func (s *rounds) slackOf(route frontier.Route) int64 {
	return min(s.labels.Amount(route, 0), far/2) - s.sieve.floor[s.sieve.numbers.Get(0, s.labels.Last(route).Node)-1]
}

// A kind of route may be tried alone: one that never stands idle, one without checks and effects, and one that keeps to a lane.
type kind struct{ prompt, safe, lane bool }

// preferred lists the kinds to try before all routes are, while nothing can be cheaper than they are.
func (s *rounds) preferred() (kinds []kind) {
	for _, lane := range []bool{true, false} {
		if s.mayIdle && (!lane || !s.Goal.Every()) {
			kinds = append(kinds, kind{prompt: true, lane: lane}, kind{safe: true, lane: lane})
		} else if lane && !s.Goal.Every() {
			kinds = append(kinds, kind{safe: true, lane: true})
		}
	}
	return kinds
}

// try runs a round for the nodes that lack an answer, and returns the least slack that it has left out.
func (s *rounds) try(turns int, slack int64, k kind) (over int64, err error) {
	open := s.unanswered(int64(turns))
	if len(open) == 0 {
		return far, nil
	}
	if s.sieve.aim(open); k.lane {
		s.sieve.lane = s.sieve.findLane()
	}
	r := s.sieve.round(turns, slack)
	r.Prompt, r.Safe = k.prompt, k.safe
	_, err = s.labels.Run(r)
	if over, s.sieve.lane = s.sieve.over, nil; k != (kind{}) {
		over = slack + 1
	}
	s.keep(func(route frontier.Route) bool { return s.slackOf(route) < over })
	s.labels.Sweep()
	return over, err
}

// siftTurns answers every node that a route gets to in so many turns, given that none without an answer takes fewer.
func (s *rounds) siftTurns(turns int) (err error) {
	// The slack goes up by the least that it can so many times, and then doubles.
	const smallSteps = 6
	for i, slack := 0, int64(0); slack < far && err == nil; i++ {
		// With one amount, a route with the least slack that is left is a cheapest one.
		least := i < smallSteps && s.Cache.Ranks() == 1
		if least {
			for _, k := range s.preferred() {
				if _, err := s.try(turns, slack, k); err != nil {
					return err
				}
			}
		}
		before := slack
		if slack, err = s.try(turns, slack, kind{}); least {
			s.idlers = nil // prompt routes have had their turn
		}
		if i+1 >= smallSteps {
			slack = max(slack, 2*before)
		}
	}
	if err != nil || s.idlers == nil {
		return err
	}
	var open []int32
	slack := int64(0)
	for _, n := range s.idlers {
		open, slack = append(open, s.sieve.numbers.Get(0, n)-1), max(slack, s.slackOf(s.labels.Kept(n)))
	}
	s.sieve.aim(open)
	return s.hasten(s.sieve.round(turns, slack))
}
