// Octile is a hand-written Dijkstra for Moving AI maps, with the rule hard-coded.
//
//	octile FILE.map X,Y X,Y
package main

import (
	"bytes"
	"fmt"
	"log"
	"math"
	"os"

	"github.com/rulec/rulec/bench/internal/minheap"
)

const straight, diagonal = 100_000_000, 141_421_356

func main() {
	data, err := os.ReadFile(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	var width, height, fromX, fromY, toX, toY int
	lines := bytes.Split(data, []byte("\n"))
	header := fmt.Sprintf("%s %s %s %s", bytes.TrimSpace(lines[1]), bytes.TrimSpace(lines[2]), os.Args[2], os.Args[3])
	if _, err := fmt.Sscanf(header, "height %d width %d %d,%d %d,%d", &height, &width, &fromX, &fromY, &toX, &toY); err != nil {
		log.Fatal(err)
	}
	// A border of blocked cells spares every step a test of the bounds.
	stride := width + 2
	open := make([]bool, stride*(height+2))
	for y, line := range lines[4 : 4+height] {
		for x, c := range line[:width] {
			open[(y+1)*stride+x+1] = c == '.' || c == 'G'
		}
	}
	cost, cells := route(open, stride, (fromY+1)*stride+fromX+1, (toY+1)*stride+toX+1)
	fmt.Printf(`{"cost": {"movement": %.8f}, "cells": %d}`+"\n", float64(cost)/straight, cells)
}

func route(open []bool, stride, from, to int) (cost int64, cells int) {
	best, parent := make([]int64, len(open)), make([]int32, len(open))
	for i := range best {
		best[i] = math.MaxInt64
	}
	best[from] = 0
	queue := minheap.Heap{{At: int32(from)}}
	steps := [8][2]int{{1, 0}, {-1, 0}, {0, stride}, {0, -stride}, {1, stride}, {1, -stride}, {-1, stride}, {-1, -stride}}
	for len(queue) > 0 {
		item := queue.Pop()
		at := int(item.At)
		if at == to {
			for ; at != from; at = int(parent[at]) {
				cells++
			}
			return item.Key, cells
		}
		if item.Key > best[at] {
			continue
		}
		for i, step := range steps {
			next, total := at+step[0]+step[1], item.Key+straight
			if i >= 4 {
				total = item.Key + diagonal
			}
			if open[next] && total < best[next] && open[at+step[0]] && open[at+step[1]] {
				best[next], parent[next] = total, item.At
				queue.Push(total, int32(next))
			}
		}
	}
	return 0, 0
}
