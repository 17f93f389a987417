// Command ttw-hook is the quick form of `ttw-guard hook`. An agent starts it
// for every tool call, so it links only what it takes to reach the service,
// and runs ttw-guard when that fails.
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync/atomic"

	"github.com/terminal-to-web/ttw/cmd/internal/hookclient"
	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/internal/launch"
	"github.com/terminal-to-web/ttw/internal/version"
	"github.com/terminal-to-web/ttw/policy/agents/hook"
)

const usage = `usage: ttw-hook --agent AGENT [--event EVENT] [--preset PRESET] [--permission-mode MODE] [--home DIR] < PAYLOAD
       ttw-hook --ended [--home DIR] < PAYLOAD

Answers a coding agent's hook: before or after a tool call, for a prompt, or
at the stop of a turn. "ttw-guard install --agent AGENT" sets it up.
With --ended, it only tells undo that the agent's calls are over for now.
`

func main() { run(os.Args[1:], hookclient.Exit) }

func run(args []string, finish func(hook.Reply)) {
	if len(args) > 0 && args[0] == "hook" { // so that it can stand in for ttw-guard
		args = args[1:]
	}
	flags := flag.NewFlagSet("ttw-hook", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	agent, preset := flags.String("agent", "", ""), flags.String("preset", "", "")
	mode, homeFlag := flags.String("permission-mode", "", ""), flags.String("home", "", "")
	showVersion, ended := flags.Bool("version", false, ""), flags.Bool("ended", false, "")
	event := (*hook.Event)(flags.String("event", "", ""))
	err := flags.Parse(args)
	if err == nil && flags.NArg() > 0 {
		err = fmt.Errorf("unexpected argument %q", flags.Arg(0))
	}
	dir, homeless := home.Find(*homeFlag)
	h := hookclient.Hook{Home: dir, Event: *event, Base: hookclient.Base(*agent, *preset, *mode, *event)}
	switch {
	case errors.Is(err, flag.ErrHelp):
		finish(hook.Reply{Stdout: usage})
	case err != nil:
		finish(hook.Refuse(fmt.Errorf("ttw-hook: %w; see `ttw-hook --help`", err)))
	case *showVersion:
		finish(hook.Reply{Stdout: "ttw-hook " + version.Version + "\n"})
	case homeless != nil:
		finish(hook.Refuse(homeless))
	case *ended || *event == hook.Stop:
		finish(h.Ended(os.Stdin))
	default:
		guard := fallback{hook: h}
		h.Run(os.Stdin, h.Service, guard.decide, func(reply hook.Reply) {
			guard.stop()
			finish(reply)
		})
	}
}

// fallback decides by running ttw-guard.
type fallback struct {
	hook    hookclient.Hook
	process atomic.Pointer[os.Process]
}

func (f *fallback) decide(ctx context.Context, payload []byte) (answer hook.Answer, err error) {
	program, err := launch.Program("ttw-guard")
	if err != nil {
		return answer, err
	}
	var stdout, stderr bytes.Buffer
	base := f.hook.Base
	cmd := exec.CommandContext(ctx, program, "hook", "--answer", "--home="+string(f.hook.Home), "--event="+string(f.hook.Event),
		"--agent="+base.Agent, "--preset="+base.Preset, "--permission-mode="+string(base.Mode))
	cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(payload), &stdout, &stderr
	if err = cmd.Start(); err == nil {
		f.process.Store(cmd.Process)
		err = cmd.Wait()
	}
	if err == nil {
		err = json.Unmarshal(stdout.Bytes(), &answer)
	}
	if err != nil {
		return answer, fmt.Errorf("%s failed: %w: %s", program, err, &stderr)
	}
	return answer, nil
}

// stop ends a fallback that still runs, which could otherwise spend a one-time approval that is meant for the next call.
// Its context would end it too, but not always before the hook exits.
func (f *fallback) stop() {
	if process := f.process.Load(); process != nil {
		_ = process.Kill() // it may have ended
	}
}
