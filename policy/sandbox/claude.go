package sandbox

import "github.com/terminal-to-web/ttw/internal/home"

// ClaudeScript is the program for CLAUDE_CODE_SHELL_PREFIX. Claude Code gives it each line that
// it would run: of its shell tool, of a hook, or of an MCP server. It takes no flags, as an MCP
// server's prefix is not split into words.
func ClaudeScript(dir home.Dir, wrapper, hookMarker string) string {
	return `#!/bin/sh
# Written by ttw. It masks secrets in what Claude Code's commands print and, under the contained preset, runs them in the sandbox.
ttw_session=` + Quote(Sessions(dir)) + `/$CLAUDE_PID ttw_box=` + Quote(wrapper) + `
case ${CLAUDE_PROJECT_DIR:+project}:$AI_AGENT:$1 in
:* | project:*_agent:* | *'pwd -P >'*) ;; # any one sign of the shell tool is enough
*` + Quote(hookMarker) + `*) export ` + SessionVariable + `="$ttw_session"; eval "shift; $1"; exit ;;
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
[ -e "$ttw_box" ] || [ -e "$ttw_session/` + stateFile + `" ] || exec "$ttw_shell" -c "$1" # ttw has been removed
exec "$ttw_box" run --agent claude --id "$CLAUDE_CODE_SESSION_ID" "$ttw_session" "$ttw_shell" -c "$1"
`
}
