package setup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/terminal-to-web/ttw/extension"
	"github.com/terminal-to-web/ttw/internal/config"
	"github.com/terminal-to-web/ttw/internal/version"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/agents"
	guardclient "github.com/terminal-to-web/ttw/policy/client"
	"github.com/terminal-to-web/ttw/runner/chrome"
	"github.com/terminal-to-web/ttw/runner/client"
	"github.com/terminal-to-web/ttw/runner/rpc"
	"github.com/terminal-to-web/ttw/runner/wire"
)

// hopTime bounds the check of one hop, so that a frozen service is reported and not waited for.
const hopTime = 20 * time.Second

// errUnchecked marks a hop that lies behind a broken one.
var errUnchecked = errors.New("not checked")

// A doctor checks the hops in order. Later ones use what earlier ones have learnt.
type doctor struct {
	site    agents.Site
	out     io.Writer
	healthy bool

	guard  policy.Status
	runner wire.Status
}

// Doctor checks each hop from the agent to the guard and to the browser, and
// writes a line for each, with the fix of a broken one. It reports whether all work.
func Doctor(ctx context.Context, site agents.Site, out io.Writer) bool {
	d := &doctor{site: site, out: out, healthy: true}
	check := func(hop string, run func(context.Context) (string, error)) {
		ctx, cancel := context.WithTimeout(ctx, hopTime)
		defer cancel()
		d.report(hop)(run(ctx))
	}
	if !d.report("config")(d.checkConfig()) {
		return false // every other hop would only say the same
	}
	check("guard", d.checkGuard)
	d.checkAgents()
	check("runner", d.checkRunner)
	// A browser on the WebSocket link needs no native host.
	if err := chrome.CheckHost(site.Home); errors.Is(err, chrome.ErrNotInstalled) && d.runner.WebSocket.Address != "" {
		d.report("websocket")("listening on "+d.runner.WebSocket.Address, nil)
	} else if d.report("manifest")("the browsers can find the native host", err) {
		check("host", d.checkHost)
	}
	d.report("extension")(d.checkExtension())
	for _, profile := range d.runner.Profiles {
		if profile.Connected && !profile.Launched {
			d.report("panel")(d.checkPanel(ctx, profile.Name))
		}
	}
	d.report("versions")(d.checkVersions())
	return d.healthy
}

func (d *doctor) report(hop string) func(detail string, err error) bool {
	return func(detail string, err error) bool {
		state := "ok"
		if errors.Is(err, errUnchecked) || errors.Is(err, agents.ErrNoSandbox) {
			state, detail = "-", err.Error()
		} else if err != nil {
			state, detail, d.healthy = "BROKEN", err.Error(), false
		}
		fmt.Fprintf(d.out, "%-7s%-11s%s\n", state, hop, strings.ReplaceAll(detail, "\n", "\n"+strings.Repeat(" ", 18)))
		return err == nil
	}
}

func (d *doctor) checkConfig() (string, error) {
	_, err := config.Load(d.site.Home)
	return string(d.site.Home), err
}

func (d *doctor) checkGuard(ctx context.Context) (_ string, err error) {
	guard := guardclient.New(d.site.Home)
	defer guard.Close()
	if d.guard, err = guard.Status(ctx, ""); err != nil {
		return "", err
	}
	if len(d.guard.Problems) > 0 {
		return "", errors.New(strings.Join(d.guard.Problems, "\n"))
	}
	var layers []string
	for _, layer := range d.guard.Layers {
		layers = append(layers, layer.Name)
	}
	return fmt.Sprintf("mode %s, preset %s, policy: %s", d.guard.Mode, d.guard.Preset, strings.Join(layers, ", ")), nil
}

// checkAgents passes over an agent that the user has left out, unless that is all of them.
func (d *doctor) checkAgents() {
	found := d.site.Found()
	var inUse []string
	for _, agent := range found {
		if d.site.Mentions(agent) {
			inUse = append(inUse, agent)
		}
	}
	if len(found) == 0 {
		d.report("agent")("", errors.New("found none: install Claude Code, Codex or Gemini CLI, then run `runner setup`"))
	} else if len(inUse) == 0 {
		inUse = found
	}
	here, _ := os.Getwd() // with none, there is no project
	for _, agent := range inUse {
		d.report("agent")(agent+" has the browser tools", d.site.CheckMCP(agent))
		hooked := d.report("hook")(agent+" asks the guard", errors.Join(d.site.CheckHook(agent), d.site.CheckProject(agent, here)))
		if d.guard.Preset != "contained" {
			continue
		}
		detail := agent + " runs its commands in the sandbox"
		needsRun, err := agents.Named(agent).NeedsRun(), d.site.CheckWrapperIn(agent, here)
		if needsRun {
			detail += " when started by `ttw-guard run " + agent + "`"
		}
		if err == nil && (len(d.guard.Problems) > 0 || needsRun && !hooked) { // the guard's line has the self-test
			err = errUnchecked
		}
		d.report("box")(detail, err)
	}
}

func (d *doctor) checkRunner(ctx context.Context) (string, error) {
	conn, err := client.Connect(ctx, d.site.Home, nil)
	if err != nil {
		return "", err
	}
	defer conn.Close()
	if err := conn.Call(ctx, "ttw.status", nil, &d.runner); err != nil {
		return "", fmt.Errorf("the service does not answer (%w): run `runner stop`", err)
	}
	if d.runner.WebSocket.Error != "" {
		return "", errors.New(d.runner.WebSocket.Error)
	}
	return fmt.Sprintf("process %d", d.runner.PID), nil
}

// checkHost starts the native host as a browser would, and reaches the service through it.
func (d *doctor) checkHost(ctx context.Context) (string, error) {
	if d.runner.PID == 0 {
		return "", errUnchecked
	}
	launcher := chrome.Launcher(d.site.Home)
	cmd := exec.CommandContext(ctx, launcher, "chrome-extension://"+extension.ID+"/")
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	err := errors.Join(inErr, outErr, cmd.Start())
	if err == nil {
		conn := rpc.NewConn(rpc.Native(out, in), nil)
		err = conn.Call(ctx, "ttw.status", nil, nil)
		_, _ = conn.Close(), cmd.Wait() // the call's answer is what counts
	}
	if err != nil {
		return "", fmt.Errorf("%s does not reach the runner (%w): run `runner setup`", launcher, err)
	}
	return "it starts and reaches the runner", nil
}

func (d *doctor) checkExtension() (string, error) {
	var connected []string
	byChoice := false
	for _, profile := range d.runner.Profiles {
		byChoice = byChoice || profile.Disconnected
		if profile.Connected && !profile.Launched {
			connected = append(connected, profile.Name)
		}
	}
	switch {
	case d.runner.PID == 0:
		return "", errUnchecked
	case len(connected) > 0:
		return "connected: " + strings.Join(connected, ", "), nil
	case byChoice:
		return "", errors.New("it was disconnected on purpose: press Connect in the side panel")
	case chrome.ExtensionDetected(d.site.Home):
		return "", errors.New("it is installed but not connected: start the browser, open the side panel and press Retry")
	}
	if _, err := os.Stat(chrome.ExtensionDir(d.site.Home)); err != nil {
		return "", errors.New("it has not been written out: run `runner setup`")
	}
	return "", errors.New("no browser profile has it: " + loadUnpacked(d.site))
}

// checkPanel has the service start an agent as a profile's side panel would, which is not as this terminal would.
func (d *doctor) checkPanel(ctx context.Context, profile string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, 3*hopTime) // a login shell and an agent have to start
	defer cancel()
	conn, err := client.Connect(ctx, d.site.Home, nil)
	if err != nil {
		return "", err
	}
	defer conn.Close()
	var agent wire.AgentStatus
	if err := conn.Call(ctx, "ttw.agents.check", wire.AgentCheck{Profile: profile, Env: os.Environ()}, &agent); err != nil {
		return "", fmt.Errorf("in %s, with your login shell's environment: %w", profile, err)
	}
	if !agent.Found {
		return "", fmt.Errorf("%w: no agent that it can run is installed", errUnchecked)
	}
	return fmt.Sprintf("%s starts for %s, from %s", agent.Title, profile, agent.Path), nil
}

func (d *doctor) checkVersions() (string, error) {
	var stale []error
	compare := func(part, got, want, fix string) {
		if got != "" && got != want {
			stale = append(stale, fmt.Errorf("%s is %s, not %s: %s", part, got, want, fix))
		}
	}
	compare("the guard", d.guard.Version, version.Version, "install ttw's programs together, then run `ttw-guard stop`")
	compare("the runner service", d.runner.Version, version.Version, "run `runner stop`")
	for _, profile := range d.runner.Profiles {
		if profile.Connected && profile.Stale {
			stale = append(stale, fmt.Errorf("the extension in %s is from another version of ttw: if the browser loads a copy, copy %s there again; "+
				"then reload it at chrome://extensions", profile.Name, chrome.ExtensionDir(d.site.Home)))
		} else if profile.Connected {
			compare("the extension in "+profile.Name, profile.ExtensionVersion, extension.Version(), "run `runner setup`, then reload it at chrome://extensions")
		}
	}
	return version.Version, errors.Join(stale...)
}
