package facts

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/agents"
	"github.com/terminal-to-web/ttw/policy/shell"
)

// commandActions reads a request's shell text as the shell that will run it would.
func commandActions(request policy.Request, env shell.Env) ([]policy.Action, error) {
	if slices.ContainsFunc(request.Actions, func(a policy.Action) bool { return slices.Contains(a.Unknown, "powershell") }) {
		return powerShellActions(request.Command, env)
	}
	// With an agent that does not run the user's own shell, a user of zsh may get either.
	own := agents.Named(request.Agent).ShellVariable
	switch name := path.Base(cmp.Or(request.Env[own], request.Env["SHELL"])); {
	case name == "bash":
	case name == "zsh" && own != "":
		env.Shell = shell.Zsh
	default:
		env.Shell = shell.BashOrZsh
	}
	return shell.Actions(request.Command, env)
}

// powerShellPiece matches a string, or else a bracket or a word that is a keyword in a POSIX shell.
var powerShellPiece = regexp.MustCompile(`'[^']*'|"[^"]*"|[(){}]|(?m:^|[\s;|])(?:if|else|for|while|do|until|function|select)\b`)

// powerShellActions finds the plain commands in PowerShell text, such as `git reset --hard`, and leaves out what it
// cannot read. It changes no offset, so positions hold.
func powerShellActions(text string, env shell.Env) ([]policy.Action, error) {
	actions, err := shell.Actions(powerShellPiece.ReplaceAllStringFunc(text, func(piece string) string {
		switch {
		case len(piece) == 1:
			return "\n"
		case piece[0] == '\'' || piece[0] == '"':
			return piece
		}
		return strings.ToUpper(piece)
	}), env)
	return slices.DeleteFunc(actions, func(a policy.Action) bool {
		return !a.Downloaded && (slices.Contains(a.Unknown, policy.UnknownSyntax) || slices.Contains(a.Unknown, policy.UnknownProgram))
	}), err
}
