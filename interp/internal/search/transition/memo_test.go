package transition

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// trail is an answer that depends on which axes it reads: each number names the next axis.
func trail(first int32, situation []int32) (answer int32, read []int32) {
	for axis := first; !slices.Contains(read, axis); axis = situation[axis] {
		answer, read = 7*answer+situation[axis], append(read, axis)
	}
	return answer, read
}

func TestMemoAnswersAsWhatItStandsFor(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const axes = 5
		var r memo
		for range 60 {
			q := question{rapid.Int32Range(0, 1).Draw(t, "action"), rapid.Int32Range(0, 1).Draw(t, "surveys")}
			situation := rapid.SliceOfN(rapid.Int32Range(0, axes-1), axes, axes).Draw(t, "situation")
			want, read := trail(2*q.action+q.surveys, situation)
			if _, known := r.find(q, situation); !known {
				r.keep(q, situation, slices.Clone(read), want)
			}
			for axis := range int32(axes) {
				if !slices.Contains(read, axis) {
					situation[axis] = rapid.Int32Range(0, axes-1).Draw(t, "unread")
				}
			}
			if got, known := r.find(q, situation); !known || got != want {
				t.Fatalf("question %v of %v gives %d, %t; want %d", q, situation, got, known, want)
			}
		}
	})
}

func TestMemoIsBounded(t *testing.T) {
	var r memo
	situation := make([]int32, 8)
	for n := range int32(mostNodes / 2) {
		situation[0] = n
		r.keep(question{}, situation, []int32{0, 1, 2, 3, 4, 5, 6, 7}, n)
		if got, known := r.find(question{}, situation); !known || got != n || len(r.nodes) > mostNodes+len(situation)+1 {
			t.Fatalf("answer %d comes back as %d, %t, among %d nodes", n, got, known, len(r.nodes))
		}
	}
}
