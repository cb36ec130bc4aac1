package cases

// Settle skips the other cases that share this one's first picks. It serves a function that reads
// on from those only to find one example.
func (c *Case) Settle(picks int) {
	for i := picks; i < c.w.depth; i++ {
		p := &c.w.trail[i]
		p.nth = p.among.len() - 1
	}
}

// Usual reports whether the pick has the first value that is tried: the default, where there is one.
func (p *Pick) Usual() bool { return p.Value == p.among.at(0) }

// Last reports whether the pick has the last value that is tried.
func (p *Pick) Last() bool { return p.nth == p.among.len()-1 }
