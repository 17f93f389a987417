//go:build linux && !amd64

package supervisor

// watchTimer does nothing: on arm64 a tracer cannot have an interrupted call restarted in the same way.
func (*call) watchTimer() error { return errGoOn }
