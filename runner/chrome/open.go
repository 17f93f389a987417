package chrome

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/terminal-to-web/ttw/internal/config"
	"github.com/terminal-to-web/ttw/internal/home"
)

// failTime is how long Open watches for a failure. A browser that was not running stays.
const failTime = 2 * time.Second

// findBrowser returns the program of the browser that [Open] uses.
func findBrowser(settings config.Chrome) (string, error) {
	here := thisSystem()
	return here.find(settings, here.withExtension(settings))
}

// Open shows an address in the user's own browser and profile, and starts the browser if need be.
func Open(dir home.Dir, url string) error {
	if strings.HasPrefix(url, "-") {
		return fmt.Errorf("%q is not an address", url)
	}
	settings, err := config.Load(dir)
	if err != nil {
		return err
	}
	program, err := findBrowser(settings.Chrome)
	if err != nil {
		return err
	}
	here, flags := thisSystem(), baseFlags(settings.Chrome)
	if custom := here.customDataDir(settings.Chrome); custom != "" {
		flags = append(flags, "--user-data-dir="+custom)
	}
	if profile := settings.Chrome.ProfileDirectory; profile != "" {
		flags = append(flags, "--profile-directory="+profile)
	}
	cmd := exec.Command(program, append(flags, url)...) //nolint:noctx // The user's browser outlives us.
	ownGroup(cmd)
	if err := cmd.Start(); err != nil {
		return err
	}
	exited := make(chan error, 1)
	go func() { exited <- cmd.Wait() }()
	select {
	case err = <-exited:
	case <-time.After(failTime):
	}
	if err != nil && !here.hasDisplay() {
		err = errors.New("there is no display")
	}
	if err != nil {
		return fmt.Errorf("%s did not open the page: %w", filepath.Base(program), err)
	}
	return nil
}
