package frontier

import (
	"github.com/rulec/rulec/interp/internal/search/topology"
	"github.com/rulec/rulec/interp/internal/search/transition"
)

// forget empties the lists, and what the last round found.
func (f *Labelling) forget() {
	f.heads.Clear()
	f.stops, f.best = nil, 0
}

// Sweep frees the labels of this round, but for the routes that were kept and one that came near the border.
func (f *Labelling) Sweep() {
	// moved has, for each of the round's labels that is wanted, its new number.
	moved := make([]int32, f.len-f.first)
	want := func(id int32) {
		for ; id >= f.first && moved[id-f.first] == 0; id = f.at(id).parent {
			moved[id-f.first] = id
		}
	}
	for _, n := range f.stops {
		want(f.kept.Get(stop, n))
	}
	for id, board := f.first, f.Cache.Topology(); id < f.len && !board.Bounded(); id++ {
		if board.NearBorder(f.at(id).node) {
			want(id)
			break
		}
	}
	next := f.first
	for i, id := range moved {
		if id != 0 {
			moved[i], next = next, next+1
		}
	}
	for i, to := range moved {
		if from := f.first + int32(i); to != 0 {
			l := *f.at(from)
			if l.parent != 0 {
				l.parent = moved[l.parent-f.first]
			}
			*f.at(to) = l
			copy(f.rest(to), f.rest(from))
		}
	}
	for _, n := range f.stops {
		if id := f.kept.Get(stop, n); id >= f.first {
			*f.kept.At(stop, n) = moved[id-f.first]
		}
	}
	f.forget()
	f.first, f.len = next, next
}

// Keep makes a route of this round the answer for its node.
func (f *Labelling) Keep(r Route) {
	node := f.at(int32(r)).node
	if f.kept.Get(stop, node) == 0 {
		f.keptAt = append(f.keptAt, node)
	}
	*f.kept.At(stop, node) = int32(r)
}

// Kept returns the answer for a node, or 0.
func (f *Labelling) Kept(n topology.Node) Route { return Route(f.kept.Get(stop, n)) }

// Answers ends the rounds, and returns the routes that were kept.
func (f *Labelling) Answers() Routes {
	f.heads, f.stops = f.kept, f.keptAt
	f.sortStops()
	return new(f.store)
}

// Idles reports whether a route lets a phase go by in some turn, and then goes on in that turn.
func (f *Labelling) Idles(r Route) bool {
	for l := f.at(int32(r)); l.parent != 0; l = f.at(l.parent) {
		if f.Cache.At(l.via).Tie&transition.ArrivalBits != 0 && f.phasesSince(f.at(l.parent)) > 1 {
			return true
		}
	}
	return false
}

// Hastens reports whether route a arrives in an earlier phase than b, in as many turns and for the same amounts.
func (f *Labelling) Hastens(a, b Route) bool {
	x, y := f.at(int32(a)), f.at(int32(b))
	return x.turn == y.turn && transition.Compare(x.cost, y.cost, f.rest(int32(a)), f.rest(int32(b)), 0, 0) == 0 &&
		x.tie&transition.ArrivalBits < y.tie&transition.ArrivalBits
}

// Crowding returns how many positions this round holds, and on how many nodes.
func (f *Labelling) Crowding() (positions, nodes int) {
	seen := topology.NewTable(f.Cache.Topology().Bounds())
	for id := f.first; id < f.len; id++ {
		if mark := seen.At(0, f.at(id).node); *mark == 0 {
			*mark, nodes = 1, nodes+1
		}
	}
	return f.Positions(), nodes
}

// Positions counts those of this round.
func (f *Labelling) Positions() int { return int(f.len - f.first) }
