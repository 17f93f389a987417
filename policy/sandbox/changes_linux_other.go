//go:build linux && !amd64

package sandbox

func withOldCalls(calls map[int32]Change) map[int32]Change { return calls }
