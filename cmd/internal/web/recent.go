package web

import (
	"crypto/sha256"
	"encoding/json"
	"slices"
	"sync"
)

// recent remembers the last few results, by what they were made from. Its zero value is ready.
type recent[T any] struct {
	mu   sync.Mutex
	kept []result[T] // the latest last
}

type result[T any] struct {
	key   [sha256.Size]byte
	value T
}

// get returns the result for some plain data, from build if it is not remembered. Errors are not kept.
func (r *recent[T]) get(from any, build func() (T, error)) (T, error) {
	const most = 4
	text, err := json.Marshal(from)
	if err != nil {
		return build()
	}
	found := result[T]{key: sha256.Sum256(text)}
	same := func(old result[T]) bool { return old.key == found.key }
	r.mu.Lock()
	i := slices.IndexFunc(r.kept, same)
	if i >= 0 {
		found = r.kept[i]
	}
	r.mu.Unlock()
	if i < 0 {
		if found.value, err = build(); err != nil {
			return found.value, err
		}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.kept = append(slices.DeleteFunc(r.kept, same), found)
	r.kept = slices.Delete(r.kept, 0, max(len(r.kept)-most, 0))
	return found.value, nil
}
