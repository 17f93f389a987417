package server

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/terminal-to-web/ttw/internal/home"
)

// options are the settings of the extension that only the runner can check.
type options struct {
	ProfileName string `json:"profileName,omitempty"`
	CLIPath     string `json:"cliPath,omitempty"`
}

// checkOptions gives, in place of each value, what is wrong with it.
func (s *service) checkOptions(ctx context.Context, asked options) (problems options, _ error) {
	if own := s.peers.caller(ctx).state().profile; own != nil && s.browsers.NameInUse(asked.ProfileName, own.ID) {
		problems.ProfileName = fmt.Sprintf("Another browser profile is connected as `%s`. Choose another name.", asked.ProfileName)
	}
	if asked.CLIPath != "" {
		problems.CLIPath = programProblem(home.ExpandTilde(asked.CLIPath))
	}
	return problems, nil
}

func programProblem(path string) string {
	const fix = " Give the program's full path, as `command -v claude` prints it."
	if !filepath.IsAbs(path) {
		return "This is not a full path." + fix
	}
	if _, err := exec.LookPath(path); err == nil {
		return ""
	}
	switch info, err := os.Stat(path); {
	case err != nil:
		return fmt.Sprintf("There is nothing at `%s`.", path) + fix
	case info.IsDir():
		return fmt.Sprintf("`%s` is a folder.", path) + fix
	}
	return fmt.Sprintf("`%s` is not a program that you may run.", path) + fix
}
