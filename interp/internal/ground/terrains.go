package ground

import (
	"fmt"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/step"
)

// sortTerrains gives each tile its sets of terrains. Of a cell that is only crossed or brushed, rules
// read little, so one terrain stands for all that are alike in that, and none where nothing is read.
func (f *Field) sortTerrains(frame *step.Frame, needs *Needs) {
	crossed, beside := make([]int, len(f.m.Terrains)), make([]int, len(f.m.Terrains))
	crossedAlike, besideAlike := map[string]int{"": -1}, map[string]int{"": -1}
	standIn := func(alike map[string]int, terrain int, properties []*ir.Property, blocking bool) int {
		if needs == nil {
			return terrain
		}
		traits, fixed := f.traits(frame, f.m.Terrains[terrain].Symbol, properties, blocking)
		if _, seen := alike[traits]; !fixed {
			return terrain
		} else if !seen {
			alike[traits] = terrain
		}
		return alike[traits]
	}
	read := slices.DeleteFunc(slices.Clone(f.m.TerrainProperties), func(p *ir.Property) bool {
		return p.Crossed == nil || needs == nil || !needs.Reads(p.Crossed)
	})
	for i := range f.m.Terrains {
		crossed[i] = standIn(crossedAlike, i, read, needs != nil && needs.Crossing)
		beside[i] = standIn(besideAlike, i, nil, true)
	}
	for _, tile := range f.Legend.Tiles {
		f.tileSet = append(f.tileSet, f.sets.of(tile.Terrains))
		f.crossedSet = append(f.crossedSet, f.sets.ofStandIns(tile.Terrains, crossed))
		f.sideSet = append(f.sideSet, f.sets.ofStandIns(tile.Terrains, beside))
	}
}

// traits spells out some properties of a terrain and, with blocking, whether it is impassable.
// It reports false if they depend on more than the inputs.
func (f *Field) traits(frame *step.Frame, terrain value.Value, properties []*ir.Property, blocking bool) (traits string, fixed bool) {
	fixedValue := func(p *ir.Property) (value.Value, bool) {
		if slices.ContainsFunc(ir.Reads(p.Values[terrain]), func(v *ir.Var) bool { return v.Role != ir.Input }) {
			return value.Value{}, false
		}
		x, err := frame.Property(p, terrain)
		return x, err == nil
	}
	for _, p := range properties {
		x, ok := fixedValue(p)
		if !ok {
			return "", false
		}
		traits += x.String() + " "
	}
	if blocking && f.m.MayBlock() {
		cost, ok := fixedValue(f.m.TerrainProperties[0])
		if !ok {
			return "", false
		}
		if value.IsImpassable(cost) {
			traits += "blocks"
		}
	}
	return traits, true
}

// terrainSets numbers sets of terrains. The empty set is 0.
type terrainSets struct {
	members [][]int
	ids     map[string]int32
	unions  map[[2]int32]int32
	effort  *effort
}

func (s *terrainSets) of(terrains []int) int32 {
	if s.ids == nil {
		s.members, s.ids, s.unions = [][]int{nil}, map[string]int32{}, map[[2]int32]int32{}
	}
	key := fmt.Sprint(terrains)
	if s.effort.ticks += 32 + 24*len(terrains); s.ids[key] == 0 {
		s.effort.bytes += 96 + 16*len(terrains)
		s.ids[key] = int32(len(s.members))
		s.members = append(s.members, terrains)
	}
	return s.ids[key]
}

func (s *terrainSets) union(a, b int32) int32 {
	if a == b || a == 0 || b == 0 {
		return max(a, b)
	}
	key := [2]int32{min(a, b), max(a, b)}
	if s.effort.ticks += 8; s.unions[key] == 0 {
		s.effort.bytes += 32
		both := slices.Concat(s.members[a], s.members[b])
		slices.Sort(both)
		s.unions[key] = s.of(slices.Compact(both))
	}
	return s.unions[key]
}

func (s *terrainSets) ofStandIns(terrains, standIns []int) (set int32) {
	for _, t := range terrains {
		if standIns[t] >= 0 {
			set = s.union(set, s.of([]int{standIns[t]}))
		}
	}
	return set
}

// findSolid flags the tiles that stop a figure's reach, or a step over several areas.
func (f *Field) findSolid(frame *step.Frame) {
	if f.areas == nil && !slices.ContainsFunc(f.crowds, func(c *crowd) bool { return c.kind.StopsAtWalls }) {
		return
	}
	blocks := make([]bool, len(f.m.Terrains))
	for i, t := range f.m.Terrains {
		traits, _ := f.traits(frame, t.Symbol, nil, true)
		blocks[i] = traits != ""
	}
	for _, tile := range f.Legend.Tiles {
		f.solid = append(f.solid, slices.ContainsFunc(tile.Terrains, func(t int) bool { return blocks[t] }))
	}
}
