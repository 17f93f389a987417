package chrome

import (
	"bufio"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/terminal-to-web/ttw/internal/config"
	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/internal/launch"
)

// LaunchVariable carries a [Process.ID] to the native host, which inherits the browser's environment.
const LaunchVariable = "TTW_LAUNCH"

const (
	launchFolder = "launch"
	exitTime     = 5 * time.Second // for a browser to close by itself
)

// ErrExited is in the chain of [Process.Err].
var ErrExited = errors.New("the browser exited")

// Process is a browser in a throwaway profile. We hold its debugging pipe, and
// it exits when that closes, so it cannot outlive us even if we are killed.
type Process struct {
	ID string

	dir               string
	cmd               *exec.Cmd
	commands, replies *os.File
	done              chan struct{}
	err               error
}

// Launch starts a browser with the given environment, and loads the extension
// into it. The context bounds only the start.
func Launch(ctx context.Context, dir home.Dir, headless bool, env []string) (*Process, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	settings, err := config.Load(dir)
	if err != nil {
		return nil, err
	}
	there := system{runtime.GOOS, env}
	if !headless && !there.hasDisplay() {
		return nil, errors.New("there is no display: add --headless")
	}
	program, err := there.find(settings.Chrome, func(b brand) bool { return b.name == "chromium" })
	if err != nil {
		return nil, err
	}
	p := &Process{ID: rand.Text()[:10], done: make(chan struct{})}
	if p.dir, err = dir.Make("chrome", launchFolder, p.ID); err != nil {
		return nil, err
	}
	p.cmd = exec.Command(program, p.flags(settings.Chrome, headless)...) //nolint:noctx // Close ends it.
	p.cmd.Env = append(slices.Clone(env), LaunchVariable+"="+p.ID)
	if err = p.prepare(dir); err == nil {
		err = p.start()
	}
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(p.dir))
	}
	if err := p.loadExtension(ctx); err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

// Done is closed when the browser has exited.
func (p *Process) Done() <-chan struct{} { return p.done }

// Err is nil while the browser runs.
func (p *Process) Err() error {
	select {
	case <-p.done:
		return p.err
	default:
		return nil
	}
}

// Close ends the browser and removes its profile.
func (p *Process) Close() {
	_ = p.commands.Close() // asks it to exit
	select {
	case <-p.done:
	case <-time.After(exitTime):
		killGroup(p.cmd)
		<-p.done
	}
	_ = p.replies.Close()
	_ = os.RemoveAll(p.dir) // what is left goes when the next service starts
}

func (p *Process) path(name string) string { return filepath.Join(p.dir, name) }

func (p *Process) flags(settings config.Chrome, headless bool) []string {
	flags := []string{
		"--user-data-dir=" + p.path("profile"), "--window-size=1280,800",
		// Branded Chrome ignores --load-extension, but loads one when asked over the pipe.
		"--remote-debugging-pipe", "--enable-unsafe-extension-debugging", "--silent-debugger-extension-api",
		"--no-first-run", "--no-default-browser-check", "--disable-background-networking", "--disable-component-update",
		"--disable-sync", "--password-store=basic", "--use-mock-keychain",
	}
	if headless {
		flags = append(flags, "--headless", "--disable-gpu")
	}
	return slices.Concat(flags, baseFlags(settings), []string{"about:blank"})
}

func (p *Process) prepare(dir home.Dir) error {
	if _, err := WriteExtension(p.path("extension")); err != nil {
		return err
	}
	if runtime.GOOS == "windows" { // there, only the registry can name a host
		_, err := Install(dir)
		return err
	}
	program, err := launch.Program("runner")
	if err != nil {
		return err
	}
	return Host{Home: dir, Program: program}.writeInto(p.path("profile"))
}

func (p *Process) start() error {
	log, err := os.OpenFile(p.path("browser.log"), os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	defer log.Close()
	input, commands, err := os.Pipe()
	if err != nil {
		return err
	}
	defer input.Close()
	replies, output, err := os.Pipe()
	if err != nil {
		return errors.Join(err, commands.Close())
	}
	defer output.Close()

	p.commands, p.replies, p.cmd.Stderr = commands, replies, log
	ownGroup(p.cmd)
	if err = passPipes(p.cmd, input, output); err == nil {
		err = p.cmd.Start()
	}
	if err != nil {
		return errors.Join(err, commands.Close(), replies.Close())
	}
	go p.wait()
	return nil
}

func (p *Process) wait() {
	_ = p.cmd.Wait() // ProcessState tells how it ended
	killGroup(p.cmd) // the helpers of a browser that was killed
	p.err = fmt.Errorf("%w (%s)%s", ErrExited, p.cmd.ProcessState, lastWords(p.path("browser.log")))
	close(p.done)
}

func (p *Process) loadExtension(ctx context.Context) error {
	loaded := make(chan error, 1)
	go func() { loaded <- p.askToLoad() }()
	select {
	case <-ctx.Done():
		return fmt.Errorf("%s did not start in time: %w", p.cmd.Path, ctx.Err())
	case <-p.done:
		return p.err
	case err := <-loaded:
		return err
	}
}

func (p *Process) askToLoad() error {
	request, err := json.Marshal(map[string]any{
		"id": 1, "method": "Extensions.loadUnpacked", "params": map[string]string{"path": p.path("extension")},
	})
	if err != nil {
		return err
	}
	_, _ = p.commands.Write(append(request, 0)) // if this fails, so does the read
	answer, err := bufio.NewReader(p.replies).ReadBytes(0)
	if err != nil {
		<-p.done
		return p.err
	}
	var reply struct{ Error *struct{ Message string } }
	if err := json.Unmarshal(answer[:len(answer)-1], &reply); err != nil {
		return err
	}
	if reply.Error != nil {
		return fmt.Errorf("%s refused the extension: %s", p.cmd.Path, reply.Error.Message)
	}
	return nil
}

// lastWords returns what a browser's log says about its end. A healthy one logs errors too, so those do not count.
func lastWords(log string) (words string) {
	data, _ := os.ReadFile(log) // no log, no words
	for line := range strings.Lines(string(data)) {
		switch {
		case strings.Contains(line, "No usable sandbox"):
			return `: it has no usable sandbox here. Install one (on Debian, chromium-sandbox), or in a container set ` +
				`"chrome": {"args": ["--no-sandbox"]} in config.json`
		case strings.Contains(line, ":FATAL:"), strings.Contains(line, "Missing X server"), strings.Contains(line, "error while loading"):
			words = ": " + strings.TrimSpace(line)
		}
	}
	return words
}
