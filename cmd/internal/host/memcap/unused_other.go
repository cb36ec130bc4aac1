//go:build !linux

package memcap

func unused() (free int64, capped bool) { return 0, false }
