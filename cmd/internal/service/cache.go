package service

import (
	"crypto/sha256"
	"encoding/json"
	"slices"
	"sync"
)

// A Cache remembers the results that were used last. Errors are not kept. It is safe for concurrent use.
type Cache[K comparable, V any] struct {
	// Most is how many results it keeps.
	Most int

	mostBytes int64
	mu        sync.Mutex
	kept      []*entry[K, V] // the one used last comes last
}

type entry[K comparable, V any] struct {
	key   K
	value V
	origin
}

// An origin is the files that a result was made from.
type origin struct {
	changed []func() bool
	bytes   int64
}

// Get returns the result for a key, from load if it is not remembered.
func (c *Cache[K, V]) Get(key K, load func() (V, error)) (V, error) {
	return c.get(key, func(*origin) (V, error) { return load() })
}

// get also loads again if a file has changed. The bound on bytes never drops the result just asked for.
func (c *Cache[K, V]) get(key K, load func(*origin) (V, error)) (_ V, err error) {
	same := func(e *entry[K, V]) bool { return e.key == key }
	var e *entry[K, V]
	c.mu.Lock()
	if i := slices.IndexFunc(c.kept, same); i >= 0 {
		e = c.kept[i]
	}
	c.mu.Unlock()
	if e == nil || slices.ContainsFunc(e.changed, func(changed func() bool) bool { return changed() }) {
		e = &entry[K, V]{key: key}
		e.value, err = load(&e.origin)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.kept = slices.DeleteFunc(c.kept, same); err != nil {
		return e.value, err
	}
	c.kept = append(c.kept, e)
	bytes := int64(0)
	for i, old := range slices.Backward(c.kept) {
		if bytes += old.bytes; len(c.kept)-i > c.Most || bytes > c.mostBytes && old != e {
			c.kept = slices.Delete(c.kept, 0, i+1)
			break
		}
	}
	return e.value, nil
}

// A Digest stands for some plain data in a cache's key.
type Digest [sha256.Size]byte

// DigestOf returns the digest of values that JSON can write.
func DigestOf(parts ...any) Digest {
	text, err := json.Marshal(parts)
	if err != nil {
		panic(err)
	}
	return sha256.Sum256(text)
}
