package supervisor

import (
	"path/filepath"
	"strconv"

	"github.com/terminal-to-web/ttw/policy/sandbox"
)

// noteMissedShim looks at a process that makes a connection, or is refused a change.
// If a shim would have asked about it and none has, it was not found on PATH, and lacks the user's logins.
func (c *command) noteMissedShim(pid int) {
	if c.gitProgram(pid) != "" {
		pid = c.outermostGit(pid)
	}
	words := wordsOf(pid)
	if len(words) == 0 || !c.plan.Limits.Handover.Asks(words) {
		return
	}
	if _, asked := c.stayed.Load(words[0]); !asked {
		c.refuseLogins(words, "only a program that is found on PATH is handed over: call it by its name, and not by a path or an alias")
	}
}

// outermostGit returns the git in the sandbox for which one of git's helpers works, or else the helper.
func (c *command) outermostGit(helper int) int {
	found := helper
	for pid := helper; ; pid, _ = strconv.Atoi(processStatus(pid, "PPid")) {
		words := wordsOf(pid)
		if len(words) == 0 || words[0] == filepath.Base(c.plan.Program) {
			return found
		}
		if words[0] == "git" && c.plan.Limits.Handover.Asks(words) {
			found = pid
		}
	}
}

// wordsOf returns a process's words, without its program's folder.
func wordsOf(pid int) []string {
	words := sandbox.Arguments(pid)
	if len(words) > 0 {
		words[0] = filepath.Base(words[0])
	}
	return words
}
