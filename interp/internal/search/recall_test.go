package search

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// trail is an answer that depends on which axes it reads: each number names the next axis.
func trail(question int32, situation []int32) (answer int32, read []int32) {
	for axis := question; !slices.Contains(read, axis); axis = situation[axis] {
		answer, read = 7*answer+situation[axis], append(read, axis)
	}
	return answer, read
}

func TestRecallAnswersAsWhatItStandsFor(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const axes = 5
		var r recall
		for range 60 {
			question := rapid.Int32Range(0, 1).Draw(t, "question")
			situation := rapid.SliceOfN(rapid.Int32Range(0, axes-1), axes, axes).Draw(t, "situation")
			want, read := trail(question, situation)
			if _, known := r.find(question, situation); !known {
				r.keep(question, situation, slices.Clone(read), want)
			}
			for axis := range int32(axes) {
				if !slices.Contains(read, axis) {
					situation[axis] = rapid.Int32Range(0, axes-1).Draw(t, "unread")
				}
			}
			if got, known := r.find(question, situation); !known || got != want {
				t.Fatalf("question %d of %v gives %d, %t; want %d", question, situation, got, known, want)
			}
		}
	})
}

func TestRecallIsBounded(t *testing.T) {
	var r recall
	situation := make([]int32, 8)
	for n := range int32(mostNodes / 2) {
		situation[0] = n
		r.keep(0, situation, []int32{0, 1, 2, 3, 4, 5, 6, 7}, n)
		if got, known := r.find(0, situation); !known || got != n || len(r.nodes) > mostNodes+len(situation)+1 {
			t.Fatalf("answer %d comes back as %d, %t, among %d nodes", n, got, known, len(r.nodes))
		}
	}
}
