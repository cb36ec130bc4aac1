package objective

import (
	"cmp"
	"math"

	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/interp/internal/search/frontier"
	"github.com/rulec/rulec/interp/internal/search/meter"
	"github.com/rulec/rulec/interp/internal/search/topology"
	"github.com/rulec/rulec/interp/internal/search/transition"
)

// nodeGoal is the goal of ending a turn at a node, or with nil at each node.
type nodeGoal struct {
	on   topology.Topology
	node *topology.Node
}

// Everywhere returns the goal of ending a turn in each cell where one can end.
func Everywhere() frontier.Goal { return &nodeGoal{} }

func (g *nodeGoal) Every() bool { return g.node == nil }

func (g *nodeGoal) Accepts(at topology.Node, end *transition.Transition) bool {
	return !end.Unfit && (g.Every() || at == *g.node)
}

func (g *nodeGoal) Distance(from topology.Node) int { return g.on.Distance(from, *g.node) }

type anywhere struct{}

// Anywhere returns the goal of ending a turn, in whichever cell.
func Anywhere() frontier.Goal { return anywhere{} }

func (anywhere) Every() bool                                              { return false }
func (anywhere) Accepts(_ topology.Node, end *transition.Transition) bool { return !end.Unfit }
func (anywhere) Distance(topology.Node) int                               { return 0 }

// placeGoal is the goal of ending a turn at any of several nodes.
type placeGoal struct {
	on    topology.Topology
	meter *meter.Meter
	nodes []topology.Node
	// distances has those that are known, plus 1.
	distances topology.Table
}

// EndAt returns the goal of ending a turn in any one of some cells. The mover must fit in one of them.
func EndAt(t topology.Topology, cells []grid.Cell, m *meter.Meter) (frontier.Goal, error) {
	var nodes []topology.Node
	var misfit error
	for _, c := range cells {
		n, err := t.Locate(c)
		if misfit = cmp.Or(misfit, err); err == nil {
			nodes = append(nodes, n)
		}
	}
	switch len(nodes) {
	case 0:
		return nil, misfit
	case 1:
		return &nodeGoal{t, &nodes[0]}, nil
	}
	g := &placeGoal{t, m, nodes, topology.NewTable(t.Bounds())}
	for _, n := range nodes {
		*g.distances.At(0, n) = 1
	}
	m.Tables = append(m.Tables, func() int { return g.distances.Bytes })
	return g, nil
}

func (g *placeGoal) Every() bool { return false }

func (g *placeGoal) Accepts(at topology.Node, end *transition.Transition) bool {
	return !end.Unfit && g.distances.Get(0, at) == 1
}

func (g *placeGoal) Distance(from topology.Node) int {
	known := g.distances.At(0, from)
	if *known == 0 {
		least := math.MaxInt32
		for _, n := range g.nodes {
			least = min(least, g.on.Distance(from, n))
		}
		*known, g.meter.Work = int32(least+1), g.meter.Work+len(g.nodes)/4
	}
	return int(*known) - 1
}
