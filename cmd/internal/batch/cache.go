package batch

import (
	"crypto/sha256"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/rulec/rulec/internal/source"
)

// A cache keeps what was made from files for as long as they stay the same.
type cache[K comparable, V any] struct {
	entries map[K]*entry[V]
	// used lists the keys, the one used longest ago first.
	used  []K
	bytes int64
}

type entry[V any] struct {
	value V
	files []*stamp
	bytes int64
}

// get calls load unless the key's files are unchanged. It then forgets the entries used longest ago
// until the rest are within the bounds, but never the one asked for.
func (c *cache[K, V]) get(key K, mostEntries int, mostBytes int64, load func(*entry[V]) error) (V, error) {
	e := c.entries[key]
	c.forget(key)
	if e == nil || slices.ContainsFunc(e.files, (*stamp).changed) {
		e = &entry[V]{}
		if err := load(e); err != nil {
			return e.value, err
		}
	}
	if c.entries == nil {
		c.entries = map[K]*entry[V]{}
	}
	c.entries[key], c.used, c.bytes = e, append(c.used, key), c.bytes+e.bytes
	for len(c.used) > 1 && (len(c.used) > mostEntries || c.bytes > mostBytes) {
		c.forget(c.used[0])
	}
	return e.value, nil
}

func (c *cache[K, V]) forget(key K) {
	if i := slices.Index(c.used, key); i >= 0 {
		c.used, c.bytes = slices.Delete(c.used, i, i+1), c.bytes-c.entries[key].bytes
		delete(c.entries, key)
	}
}

// watch ties an entry to a file. Call it before reading the file, so that no change slips between.
func (e *entry[V]) watch(path string, limit int64) {
	s := &stamp{path: path, limit: limit}
	if s.info, _ = os.Stat(path); s.info != nil {
		if e.bytes += s.info.Size(); s.recent() {
			s.sum = s.hash()
		}
	}
	e.files = append(e.files, s)
}

// A stamp is how a file was.
type stamp struct {
	path  string
	limit int64
	// info is nil if there was no file.
	info fs.FileInfo
	// sum is kept while the file is recent.
	sum *[sha256.Size]byte
}

// recent reports whether a further change might get the same time, which some file systems count in
// steps as long as two seconds.
func (s *stamp) recent() bool { return time.Since(s.info.ModTime()).Abs() < 3*time.Second }

func (s *stamp) hash() *[sha256.Size]byte {
	data, _ := source.ReadFile(s.path, s.limit) // a file that cannot be read fails its load too
	return new(sha256.Sum256(data))
}

func (s *stamp) changed() bool {
	now, err := os.Stat(s.path)
	if err != nil || s.info == nil {
		return err == nil || s.info != nil
	}
	if !os.SameFile(s.info, now) || now.Size() != s.info.Size() || !now.ModTime().Equal(s.info.ModTime()) {
		return true
	}
	sum := s.sum
	if sum != nil && !s.recent() {
		s.sum = nil
	}
	return sum != nil && *sum != *s.hash()
}
