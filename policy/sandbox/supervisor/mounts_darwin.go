package supervisor

import "github.com/terminal-to-web/ttw/policy/sandbox"

// canMount is false: Seatbelt can refuse a file, but cannot put another in its place.
const canMount = false

type reads struct{}

func (*reads) standIn(sandbox.Session, *command) error { return nil }
