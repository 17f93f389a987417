package facts

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/terminal-to-web/ttw/internal/ordered"
	"github.com/terminal-to-web/ttw/policy"
)

// A call can switch the branch, the cluster or a variable, and then use it. The
// value before is ruled out only where the switch has certainly taken place.

const maxChanges = 32 // of one setting in one call; past that, its value is unknown

// switcher describes a command that changes a setting.
type switcher struct {
	Command       string
	NotAs         []string `json:"not_as"`
	NamedBy       []string `json:"named_by"`
	With, Without []string
	Operands      int
	Value         *string
	Strip         expression
	Creates       bool // it hardly ever fails
	Maybe         bool // it may succeed and leave the setting as it was
}

// fits gives the value that an action switches to, if it is this command.
func (s switcher) fits(a *policy.Action) (value string, ok bool) {
	operands, ok := runs(a, s.Command)
	if !ok || a.Remote || s.With != nil && !hasFlag(a, s.With) || hasFlag(a, s.Without) || s.Operands > 0 && len(operands) != s.Operands ||
		slices.Contains(a.Effects, "dry-run") || slices.Contains(a.Argv, "--help") || slices.Contains(s.NotAs, a.Argv[0]) {
		return "", false
	}
	if s.Value != nil {
		return *s.Value, true
	} else if s.NamedBy != nil {
		operands = flagValues(a, s.NamedBy...)
	}
	if len(operands) == 0 {
		return "", false
	}
	if value = literal(a, operands[len(operands)-1]); value == "-" { // the one before
		value = unknown
	} else if s.Strip != nil {
		value = s.Strip().ReplaceAllString(value, "")
	}
	return value, true
}

// change is a switch that a call has made.
type change struct {
	value string
	reach span // the text in which it has certainly taken place
}

type span struct{ start, end int }

// changeLog holds the changes to one setting, in order.
type changeLog []change

// at gives the values that the setting could have been given before an action, and whether it could still be as before the call.
func (h changeLog) at(a *policy.Action) (values []string, untouched bool) {
	for i, c := range slices.Backward(h) {
		if len(h)-i > maxChanges {
			return ordered.Union(values, unknown), false
		}
		values = ordered.Union(values, c.value)
		if a.Position != nil && c.reach.start <= a.Position.Start && a.Position.Start < c.reach.end {
			return values, false
		}
	}
	return values, true
}

// reach gives the text that runs only after an action has: what follows it
// by &&, and for one that cannot fail, all after its statement of the script.
func (c *call) reach(a *policy.Action, canFail bool) span {
	if a.Position == nil || len(a.Wrappers) > 0 || a.Source != nil {
		return span{}
	}
	if c.chains == nil {
		c.findChains()
	}
	reach := span{a.Position.End, c.chains[a.Position.Start]}
	if !canFail && c.leaders[a.Position.Start] {
		reach.end = len(c.request.Command)
	}
	return reach
}

// findChains notes, by a command's offset, where the && after it ends, and whether it leads a statement of the script.
func (c *call) findChains() {
	c.chains, c.leaders = map[int]int{}, map[int]bool{}
	file, err := syntax.NewParser().Parse(strings.NewReader(c.request.Command), "")
	if err != nil {
		return
	}
	for _, stmt := range file.Stmts {
		for chain, ok := andOf(stmt); ok; chain, ok = andOf(stmt) {
			stmt = chain.X
		}
		if isSimple(stmt) {
			c.leaders[int(stmt.Pos().Offset())] = true
		}
	}
	links := map[*syntax.Stmt]bool{}
	syntax.Walk(file, func(node syntax.Node) bool {
		stmt, _ := node.(*syntax.Stmt)
		if stmt == nil || links[stmt] {
			return true
		}
		end := int(stmt.End().Offset())
		for chain, ok := andOf(stmt); ok; chain, ok = andOf(chain.X) {
			links[chain.X] = true
			for _, side := range []*syntax.Stmt{chain.X, chain.Y} {
				if isSimple(side) {
					c.chains[int(side.Pos().Offset())] = end
				}
			}
		}
		return true
	})
}

func andOf(stmt *syntax.Stmt) (*syntax.BinaryCmd, bool) {
	chain, ok := stmt.Cmd.(*syntax.BinaryCmd)
	return chain, ok && chain.Op == syntax.AndStmt && !stmt.Background
}

func isSimple(stmt *syntax.Stmt) bool {
	switch stmt.Cmd.(type) {
	case *syntax.CallExpr, *syntax.DeclClause:
		return !stmt.Negated && !stmt.Background
	default:
		return false
	}
}
