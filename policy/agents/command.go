package agents

import (
	"fmt"
	"maps"
	"runtime"
	"strings"

	"github.com/terminal-to-web/ttw/policy/agents/hook"
)

const (
	// marker is in every hook command that this package writes, and is how it knows them again.
	marker    = "ttw could not check this call"
	endMarker = "for ttw-guard undo" // stood in its place in the silent hooks of earlier releases
	// timeoutSeconds is far above the hook's own deadline: most agents let a call run when its hook times out.
	timeoutSeconds = 30
	// approvalSeconds takes its place where the hook may wait for a person, as the agent cannot ask.
	approvalSeconds = 300
)

// An entry is one hook, exactly as it stands in an agent's settings.
type entry struct {
	event   string
	command string
	handler object
	item    object // the handler as an item of the event's list
}

// entries returns an agent's hooks. The first is the one before a tool call.
func (t target) entries() ([]entry, error) {
	var entries []entry
	for _, name := range t.hooks.events() {
		event := t.hooks.eventOf(name)
		command, err := t.command(event)
		if err != nil {
			return nil, err
		}
		entries = append(entries, t.entry(name, command))
	}
	return entries, nil
}

func (h hookSettings) eventOf(name string) hook.Event {
	switch name {
	case h.before:
		return hook.Before
	case h.prompt:
		return hook.Prompt
	case h.stop:
		return hook.Stop
	}
	return hook.After
}

func (t target) entry(name, command string) entry {
	handler := object{t.hooks.commandKey: command}
	maps.Copy(handler, t.hooks.handler)
	event := t.hooks.eventOf(name)
	if event == hook.Before {
		maps.Copy(handler, t.hooks.waiting)
	}
	if event == hook.Stop {
		delete(handler, "onFailure") // to block the end of a turn is to make the agent go on
	}
	item := handler
	if t.hooks.grouped {
		item = object{"hooks": []any{handler}}
		if event == hook.Before || event == hook.After {
			item["matcher"] = "*"
		}
	}
	return entry{name, command, handler, item}
}

// command is a hook's shell command. Most agents go on when a hook crashes
// or is missing, so any failure becomes what blocks the call, its result or the prompt.
func (t target) command(event hook.Event) (string, error) {
	program, subcommand := t.beside("ttw-hook"), ""
	if program == "" {
		guard, err := t.program("ttw-guard")
		if err != nil {
			return "", err
		}
		program, subcommand = guard, " hook"
	}
	quote := quotePOSIX
	if t.inPowerShell() {
		quote = quotePowerShell
	}
	run := quote(program) + subcommand + " --agent " + t.Name + t.homeFlag(quote)
	if t.result != nil {
		run += eventFlag(event)
	}
	if t.hooks.pidVariable != "" && event == hook.Before && !t.inPowerShell() {
		run = t.hooks.pidVariable + "=$PPID " + run
	}
	form, failure := t.onFailure(event, program)
	return fmt.Sprintf(form, run, quote(failure)), nil
}

func eventFlag(event hook.Event) string { return " --event " + string(event) }

// onFailure returns the form of a command, and the text that it gives when its program fails.
func (t target) onFailure(event hook.Event, program string) (form, text string) {
	const blockInPowerShell = `& %s; if (-not $?) { if ($LASTEXITCODE -ne 2) { [Console]::Error.WriteLine(%s) }; exit 2 }`
	pick := func(posix, powerShell string) string {
		if t.inPowerShell() {
			return powerShell
		}
		return posix
	}
	text = fmt.Sprintf("%s: its hook failed or is missing. If ttw was removed, the user must delete the entry that runs %s from %s in %s",
		marker, program, strings.Join(t.list(t.hooks.before), "."), t.hooks.file)
	switch event {
	case hook.Stop:
		return pick(`%s || : %s`, `& %s; $null = %s; exit 0`), marker
	case hook.After:
		text = marker + " for secrets, so its output is held back. The call did run. `ttw-guard status` shows the state of the guard."
		return pick(`%s || printf '%%s\n' %s`, `& %s; if (-not $?) { Write-Output %s; exit 0 }`), compact(t.withhold(text))
	case hook.Prompt:
		text = fmt.Sprintf("%s: its hook failed or is missing. If ttw was removed, delete the entries that run %s from %s", marker, program, t.hooks.file)
	}
	if !t.hooks.jsonOnly || t.inPowerShell() {
		return pick(`%s || { [ $? = 2 ] && echo 'Blocked by ttw.' || echo %s; exit 2; } >&2`, blockInPowerShell), text
	}
	block := t.block(text)
	if event == hook.Prompt {
		block = blockDecision(text)
	}
	return `%s || { [ $? = 2 ] || printf '%%s\n' %s; exit 2; }`, compact(block)
}

func (t target) inPowerShell() bool { return runtime.GOOS == "windows" && !t.hooks.gitBash }

func (t target) homeFlag(quote func(string) string) string {
	if t.System {
		return "" // each user's own
	}
	return " --home " + quote(string(t.Home))
}

// quotePOSIX also parts each $ from what follows it, because Gemini CLI expands $NAME in its settings.
func quotePOSIX(word string) string {
	return "'" + strings.NewReplacer("'", `'\''`, "$", `'\$'`).Replace(word) + "'"
}

func quotePowerShell(word string) string { return "'" + strings.ReplaceAll(word, "'", "''") + "'" }
