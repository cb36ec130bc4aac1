//go:build !linux

package headroom

func unused() (free int64, capped bool) { return 0, false }
