package search

// pageBits sets the side of a page: 16 cells.
const pageBits = 4

type page [1 << (2 * pageBits)]int32

// pages holds a number for each cell and key, and takes memory only where one is asked for.
type pages struct {
	across int
	blocks [][]*page
	bytes  int
}

func newPages(width, height int) pages {
	across := width>>pageBits + 1
	return pages{across: across, blocks: make([][]*page, across*(height>>pageBits+1))}
}

// block returns the pages around a cell, by key, and the cell's place in each.
func (p *pages) block(x, y int) (block []*page, place uint8) {
	return p.blocks[y>>pageBits*p.across+x>>pageBits], placeInPage(x, y)
}

func placeInPage(x, y int) uint8 { return uint8(y<<pageBits | x&(1<<pageBits-1)) }

// peek returns the number for a cell and key, or 0.
func (p *pages) peek(key int32, x, y int) int32 {
	if block, place := p.block(x, y); uint(key) < uint(len(block)) && block[key] != nil {
		return block[key][place]
	}
	return 0
}

// at returns the place of the number for a cell and key.
func (p *pages) at(key int32, x, y int) *int32 {
	if block, place := p.block(x, y); uint(key) < uint(len(block)) && block[key] != nil {
		return &block[key][place]
	}
	return &p.add(key, x, y)[placeInPage(x, y)]
}

func (p *pages) add(key int32, x, y int) *page {
	block := &p.blocks[y>>pageBits*p.across+x>>pageBits]
	if missing := int(key) + 1 - len(*block); missing > 0 {
		*block = append(*block, make([]*page, missing)...)
		p.bytes += 16 * missing
	}
	(*block)[key] = new(page)
	p.bytes += 4 * len(page{})
	return (*block)[key]
}
