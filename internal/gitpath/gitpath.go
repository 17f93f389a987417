// Package gitpath finds the git program, and the folders that a repository's links lead to.
package gitpath

import (
	"errors"
	"os"
	"os/exec"
)

// Find tries the usual places before PATH, which a service that was started on demand does not have.
func Find() (string, error) {
	for _, name := range []string{
		"/opt/homebrew/bin/git", "/usr/local/bin/git", "/usr/bin/git", "/run/current-system/sw/bin/git",
		os.Getenv("HOME") + "/.nix-profile/bin/git", `C:\Program Files\Git\cmd\git.exe`, "git",
	} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", errors.New("git is not installed: install it, or link it as /usr/local/bin/git")
}
