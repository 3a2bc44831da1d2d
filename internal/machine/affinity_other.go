//go:build !linux

package machine

func mayUse(int) bool { return true }
