// Package grid is the geometry of squares and hexes, and the form in which a map is kept,
// whatever file it came from. It knows no ruleset. Start at [Map] and [Geometry].
package grid

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rulec/rulec/internal/source"
)

// Kind is the grid that a ruleset is played on.
type Kind uint8

// The kinds of grid.
const (
	Square Kind = iota
	Hex
	Free
	// NoGrid is for zones, provinces and cities.
	NoGrid
)

// String returns the word that a rule file uses.
func (k Kind) String() string { return [...]string{"square", "hex", "free", "areas"}[k] }

// A Cell is a column and a row, from 0 at the top left.
type Cell struct {
	X int `json:"x"`
	Y int `json:"y"`
}

// String returns "X,Y".
func (c Cell) String() string { return strconv.Itoa(c.X) + "," + strconv.Itoa(c.Y) }

// Geometry is how cells lie next to each other.
type Geometry uint8

// The geometries. A free grid uses Squares.
const (
	// Unstated is for a map that fits any grid.
	Unstated Geometry = iota
	Squares
	OddQ
	EvenQ
	OddR
	EvenR
	// FourWay is squares without diagonals. Rules ask for it; no map has it.
	FourWay
	// Areas lie in one row, and only a map's links make them neighbours.
	Areas
)

// MaxEdges is how many edges a map may have.
const MaxEdges = 200_000

// A Map is immutable once it is read.
type Map struct {
	// Name is the file, for messages.
	Name     string
	Geometry Geometry
	// Origin is the top left cell. It is 0,0 except on open ground, where both parts are even.
	Origin        Cell
	Width, Height int
	// Tiles are the distinct cells. There is at least one.
	Tiles []Tile
	// Index gives each cell's tile, row by row. Where it is nil, every cell is Tiles[0].
	Index   []uint16
	Edges   []Edge
	Figures []Figure
	Links   []Link
	// Areas has one for each cell of a map of areas.
	Areas []Area
	// Places have one cell or more each.
	Places map[string][]Cell
	// Image is a PNG, WebP or JPEG, or nil. It lies from the map's top left corner to ImageEnd,
	// which is short of the far corner where the last cells are cut off.
	Image    []byte
	ImageEnd Point
	// ImageFile is the path of an image that the map only names. It is never opened.
	ImageFile string
	// Title is what the file calls the map, if anything.
	Title string
	// Headings are first rows that may be a title and not cells. [Map.Untitled] decides.
	Headings []Heading
	// Fallbacks say what the file's format means by some names, for rules that lack them. The
	// name of an empty cell is "".
	Fallbacks map[string]Fallback
	Notes     []Note
	// Foreign, if not empty, says which unread format the file seems to be in. That explains its
	// unknown names better than a list of them.
	Foreign string
	// DoorsOpen is whether [Map.WithOpenDoors] made the map.
	DoorsOpen bool
}

// A Tile is what a cell holds. One with no labels is the default terrain.
type Tile struct {
	Labels    []Label
	Elevation int
	// Count is how many cells are like this, and First where the file shows the first.
	Count   int
	First   source.Place
	FirstAt Cell
}

// A Label is a map's name for a terrain, a feature or an edge.
type Label struct {
	Name string
	// Level is 1 unless the map gives a number, such as a depth.
	Level int
	// Optional marks a detail that a ruleset need not know, such as the strength of a building.
	Optional bool
}

// An Edge is a wall, door, river or the like. It lies either on the side that two neighbouring
// cells share, or along a free line.
type Edge struct {
	Label
	// Between holds the two cells, unless they are equal; then the edge runs From one point To another.
	Between  [2]Cell
	From, To Point
	// Open marks a door that is drawn but stops nothing.
	Open bool
	// OneWay marks a free line that is in the way only of steps from its left, as seen on the
	// drawn map by someone who walks along it From its start.
	OneWay bool
	// Passable marks an edge that a step may cross. Only a ruleset can tell, so no file sets it.
	Passable bool
	Place    source.Place
}

// The names of edges that mean something under any rules.
const (
	Wall       = "wall"
	Door       = "door"
	LockedDoor = "locked_door"
	SecretDoor = "secret_door"
	// Opening is a window or an arch. It makes a doorway, as a door does.
	Opening = "opening"
)

// IsDoor reports whether a name is that of a door of any kind.
func IsDoor(name string) bool {
	return strings.EqualFold(name, Door) || strings.EqualFold(name, LockedDoor) || strings.EqualFold(name, SecretDoor)
}

// A Link joins two cells, however far apart. Its Level is its length. One without a name makes two
// areas neighbours.
type Link struct {
	Label
	From, To Cell
	OneWay   bool
	Place    source.Place
}

// An Area is a zone, a province or a city.
type Area struct {
	Name string
	// At is where to draw it, or nil.
	At *Point
}

// AreaName returns that of a cell, or "" if the map has a grid.
func (m *Map) AreaName(c Cell) string {
	if m.Areas == nil || !m.Contains(c) {
		return ""
	}
	return m.Areas[c.X].Name
}

// Call returns what people call a cell: its area's name, or else "X,Y".
func (m *Map) Call(c Cell) string { return cmp.Or(m.AreaName(c), c.String()) }

// A Figure is another piece on the map.
type Figure struct {
	Kind string
	At   Cell
	// Size and Reach are in cells, or negative to take the ruleset's.
	Size, Reach int
	// Token marks a piece from a game in progress. Rules need not know its kind, and it may be the mover.
	Token bool
	Place source.Place
}

// Contains reports whether c is on the map.
func (m *Map) Contains(c Cell) bool {
	return uint(c.X-m.Origin.X) < uint(m.Width) && uint(c.Y-m.Origin.Y) < uint(m.Height)
}

// TileAt returns the index in Tiles of a cell on the map.
func (m *Map) TileAt(c Cell) int {
	if m.Index == nil {
		return 0
	}
	return int(m.Index[(c.Y-m.Origin.Y)*m.Width+c.X-m.Origin.X])
}

// WithOpenDoors returns m with every edge named door open. Whether a locked or secret door opens with
// them depends on the rules.
func (m *Map) WithOpenDoors() *Map {
	out := *m
	out.Edges, out.DoorsOpen = slices.Clone(m.Edges), true
	for i, e := range m.Edges {
		out.Edges[i].Open = e.Open || strings.EqualFold(e.Name, Door)
	}
	return &out
}

// WithoutMover returns m without the token that stands where the mover starts, if there is one.
func (m *Map) WithoutMover(start Cell) *Map {
	i := slices.IndexFunc(m.Figures, func(f Figure) bool { return f.Token && f.At == start })
	if i < 0 {
		return m
	}
	out := *m
	out.Figures = slices.Concat(m.Figures[:i], m.Figures[i+1:])
	return &out
}

// Fits returns an error for the first edge that lies between cells which share no side under g.
// A map with a geometry of its own was checked when it was read.
func (m *Map) Fits(g Geometry) error {
	for i := range m.Edges {
		e := &m.Edges[i]
		if _, _, ok := g.Ends(e); !ok {
			return &source.Diagnostic{Place: e.Place, Severity: source.Error, Code: "bad-map", Message: fmt.Sprintf(
				"%s cannot lie between %v and %v, which share no side in the layout %v",
				source.Clip(e.Name), e.Between[0], e.Between[1], g)}
		}
	}
	return nil
}
