package service

import "testing"

func TestCacheForgetsWhatWasUsedLongestAgo(t *testing.T) {
	c := Cache[rune, int]{Most: 2, mostBytes: 10}
	var loaded string
	for _, key := range "abacabHHa" {
		_, _ = c.get(key, func(o *origin) (int, error) {
			if loaded += string(key); key == 'H' {
				o.bytes = 11
			}
			return 0, nil
		})
	}
	if loaded != "abcbHa" || len(c.kept) != 1 {
		t.Errorf("loaded %s, and holds %d entries", loaded, len(c.kept))
	}
}
