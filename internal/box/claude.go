package box

import (
	"maps"
	"strings"

	"github.com/terminal-to-web/ttw/internal/home"
)

// SessionVariable is in policy.Environ too. It names the [Session] to the guard's hook. Only [ClaudeScript] sets it,
// so it also proves that the agent which runs the hook goes through the wrapper.
const SessionVariable = "TTW_BOX_SESSION"

// FromHook marks a request's variables as those of a real agent's hook, whose call is contained
// only if it came through the wrapper. Any other request gets the verdict that such a call would.
func FromHook(env map[string]string) map[string]string {
	marked := map[string]string{SessionVariable: "none"}
	maps.Copy(marked, env)
	return marked
}

// ClaudeScript is the program for CLAUDE_CODE_SHELL_PREFIX. Claude Code gives it each line that
// it would run: of its shell tool, of a hook, or of an MCP server. It takes no flags, as an MCP
// server's prefix is not split into words, and it starts nothing of ttw's unless there is a plan.
func ClaudeScript(dir home.Dir, boxProgram, hookMarker string) string {
	quote := func(word string) string { return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'" }
	return `#!/bin/sh
# Written by ttw. Under the contained preset it runs Claude Code's commands in the box; otherwise as they are.
ttw_session=` + quote(Sessions(dir)) + `/$CLAUDE_PID
case ${CLAUDE_PROJECT_DIR:+project}:$AI_AGENT:$1 in
:* | project:*_agent:* | *'pwd -P >'*) ;; # any one sign of the shell tool is enough
*` + quote(hookMarker) + `*) export ` + SessionVariable + `="$ttw_session"; eval "shift; $1"; exit ;;
*) exec /bin/sh -c "$1" ;;
esac
ttw_shell=${CLAUDE_CODE_SHELL:-$SHELL}
case $ttw_shell:${1%%.sh*} in
*zsh*:*/snapshot-bash-*) ttw_shell=bash ;;
*zsh*:*) ;;
*:*/snapshot-zsh-*) ttw_shell=zsh ;;
*bash*:*) ;;
*) ttw_shell=bash ;;
esac
[ -e "$ttw_session/` + planFile + `" ] || exec "$ttw_shell" -c "$1"
exec ` + quote(boxProgram) + ` run "$ttw_session" "$ttw_shell" -c "$1"
`
}

// claudeCommand finds what the hook was shown in the line that Claude Code made of it:
// `SETUP && eval WORD [< /dev/null] && pwd -P >| FILE`. It is "" for a line of any other form.
func claudeCommand(line string) string {
	_, rest, _ := strings.Cut(line, " && eval ")
	var command strings.Builder
	for rest != "" && rest[0] != ' ' {
		var part string
		switch {
		case strings.HasPrefix(rest, `"'"`):
			part, rest = "'", rest[3:]
		case rest[0] == '\'':
			part, rest, _ = strings.Cut(rest[1:], "'")
		case strings.ContainsRune("\"\\$`;&|<>()\n\t", rune(rest[0])):
			return ""
		default:
			part, rest = rest[:1], rest[1:]
		}
		command.WriteString(part)
	}
	if !strings.HasPrefix(strings.TrimPrefix(rest, " < /dev/null"), " && pwd -P >| ") {
		return ""
	}
	return command.String()
}
