package source

import "testing"

func TestWidth(t *testing.T) {
	for text, want := range map[string]int{
		"": 0, "mud": 3, "a\tb": 3, "é\tb": 3, "e\u0301": 1, "2 × 3": 5, "沼地": 4, "🌲": 2, "👍🏽": 2, "👨\u200d👩\u200d👧": 2,
	} {
		if got := Width(text); got != want {
			t.Errorf("%q: got %d, want %d", text, got, want)
		}
	}
}
