// Package policy holds the types that every part of ttw shares: a [Request]
// becomes a list of [Action] values, and the guard answers with a [Decision].
package policy

import "fmt"

// Verdict is the guard's answer. Anything but the four constants counts as Deny.
type Verdict string

// The verdicts, from the loosest to the strictest.
const (
	Allow Verdict = "allow" // a rule knows that this is safe
	Defer Verdict = "defer" // no rule has an opinion
	Ask   Verdict = "ask"   // risky, or hides what it would do
	Deny  Verdict = "deny"  // irreversible loss, secrets, or tampering with the guard
)

func (v Verdict) rank() int {
	switch v {
	case Allow:
		return 0
	case Defer:
		return 1
	case Ask:
		return 2
	default:
		return 3
	}
}

// Stricter reports whether v is stricter than other.
func (v Verdict) Stricter(other Verdict) bool { return v.rank() > other.rank() }

// Mode says what becomes of an ask. The empty mode means the config's.
type Mode string

// The permission modes.
const (
	Interactive Mode = "interactive" // a person is asked
	Restricted  Mode = "restricted"  // an ask is denied
	FullAuto    Mode = "full-auto"   // an ask becomes what its rule says for unattended work
)

// ParseMode reads a mode's name. "yolo" and "automode" are other names for
// full-auto, and the empty name gives the empty mode.
func ParseMode(name string) (Mode, error) {
	switch mode := Mode(name); mode {
	case "", Interactive, Restricted, FullAuto:
		return mode, nil
	case "yolo", "YOLO", "automode", "Automode":
		return FullAuto, nil
	}
	return "", fmt.Errorf("unknown permission mode %q: use interactive, restricted or full-auto", name)
}
