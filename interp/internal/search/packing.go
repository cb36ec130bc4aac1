package search

import "math/bits"

// A packing lays amounts side by side in one word, each below a guard bit, so that the inner loop
// can add or compare them all at once. From the top down they are a route's totals in the pools
// after the first, its count of checks and effects, and its mode's resources.
type packing struct {
	fields []packed
	// totals covers the fields before the resources, and carries has their guard bits, and guards those of the resources.
	totals, carries, guards uint64
	// overfull is set once the amounts no longer fit in a word. The search then does without.
	overfull bool
}

type packed struct {
	shift, width uint
	// seen has every bit that an amount has had.
	seen uint64
}

// pack returns the word for some amounts, and whether each fits its field.
func (p *packing) pack(rest []int64, wear uint64, spent []int64) (word uint64, fits bool) {
	var over uint64
	fields := p.fields
	put := func(amount uint64) {
		f := &fields[0]
		f.seen, fields = f.seen|amount, fields[1:]
		word, over = word|amount<<(f.shift&63), over|amount>>(f.width&63)
	}
	for _, amount := range rest {
		put(uint64(amount))
	}
	put(wear / riskWear)
	for _, amount := range spent {
		put(uint64(amount))
	}
	return word, over == 0 || p.overfull
}

// lay makes each field wide enough for what it has seen, and shares out the bits left over.
func (p *packing) lay(resources int) {
	spare := 64
	for _, f := range p.fields {
		spare -= bits.Len64(f.seen) + 1
	}
	if p.overfull = p.overfull || spare < 0; p.overfull {
		return
	}
	p.totals, p.carries, p.guards = ^uint64(0), 0, 0
	shift := uint(0)
	for i := len(p.fields) - 1; i >= 0; i-- {
		f := &p.fields[i]
		f.shift, f.width = shift, uint(bits.Len64(f.seen)+spare/len(p.fields))
		if shift += f.width + 1; i >= len(p.fields)-resources {
			p.totals, p.guards = ^uint64(0)<<shift, p.guards|1<<(shift-1)
		} else {
			p.carries |= 1 << (shift - 1)
		}
	}
}

// word packs an outcome's or label's amounts, and lays all words out again if they do not fit.
func (s *Search) word(rest []int64, wear uint64, mode int32) uint64 {
	for {
		if word, fits := s.packing.pack(rest, wear, s.modes[mode].spent); fits {
			return word
		}
		s.repack()
	}
}

func (s *Search) repack() {
	for fits := false; !fits; {
		s.packing.lay(len(s.packing.fields) - s.others - 1)
		fits = true
		pack := func(word *uint64, rest []int64, wear uint64, mode int32) {
			packed, ok := s.packing.pack(rest, wear, s.modes[mode].spent)
			*word, fits = packed, fits && ok
		}
		for i := firstStart; i < len(s.outcomes); i++ {
			o := &s.outcomes[i]
			pack(&o.word, s.restOf(int32(i)), o.wear, o.mode)
		}
		for id := int32(1); id < s.labels.len; id++ {
			l := s.labels.at(id)
			pack(&l.word, s.labels.rest(id), l.wear, s.outcomes[l.via].mode)
		}
		s.work += len(s.outcomes) + int(s.labels.len)
	}
}

// beyond returns the guard bits of the resources of which word a has spent more than b.
func (p *packing) beyond(a, b uint64) uint64 { return p.guards &^ ((b | p.guards) - a) }

// thriftier reports whether a label's mode has spent no more than another's of any resource.
func (s *Search) thriftier(a, b *label) bool {
	if s.packing.overfull {
		return s.thrifty(s.outcomes[a.via].mode, s.outcomes[b.via].mode)
	}
	return s.packing.beyond(a.word, b.word) == 0
}
