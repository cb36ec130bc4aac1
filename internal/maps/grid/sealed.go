package grid

// Sealed is a Map that shows no fields, for a public package to define its own type on.
type Sealed struct{ m *Map }

// Seal wraps a map.
func Seal(m *Map) *Sealed { return &Sealed{m} }

// Open returns the map that was sealed. For nil and for the zero value it returns open ground.
func Open(s *Sealed) *Map {
	if s == nil || s.m == nil {
		return OpenGround(Unstated)
	}
	return s.m
}
