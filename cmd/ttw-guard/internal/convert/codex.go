package convert

import (
	"errors"
	"fmt"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/terminal-to-web/ttw/internal/textfile"
)

const (
	maxSteps    = 1_000_000
	maxCommands = 1000 // that the alternatives of one pattern may come to
)

var codexVerdicts = map[string]string{"allow": "allow", "prompt": "ask", "forbidden": "deny", "deny": "deny"}

// Codex carries over a .rules file of Codex, which is a Starlark program. Starlark can reach nothing outside itself.
func (p *Policy) Codex(file string) error {
	text, err := textfile.Read(file)
	if err != nil {
		return err
	}
	functions := starlark.StringDict{}
	for name, carry := range map[string]func(string, starlark.Tuple, []starlark.Tuple) error{
		"prefix_rule":  p.prefixRule,
		"network_rule": p.networkRule,
		"host_executable": func(at string, _ starlark.Tuple, _ []starlark.Tuple) error {
			p.leave(at, "host_executable", "ttw allows a program by its name in the system's folders, and elsewhere by its path")
			return nil
		},
	} {
		functions[name] = starlark.NewBuiltin(name, func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
			at := fmt.Sprintf("%s:%d", file, thread.CallFrame(1).Pos.Line)
			if err := carry(at, args, named); err != nil {
				p.leave(at, name, err.Error())
			}
			return starlark.None, nil
		})
	}
	thread := &starlark.Thread{Print: func(*starlark.Thread, string) {}}
	thread.SetMaxExecutionSteps(maxSteps)
	_, err = starlark.ExecFileOptions(&syntax.FileOptions{TopLevelControl: true, GlobalReassign: true}, thread, file, text, functions)
	if failure, ok := errors.AsType[*starlark.EvalError](err); ok {
		return fmt.Errorf("%s: %w", failure.CallStack[0].Pos, err)
	}
	return err
}

func (p *Policy) prefixRule(at string, args starlark.Tuple, named []starlark.Tuple) error {
	var pattern *starlark.List
	var examples starlark.Value
	decision, reason := "allow", ""
	err := starlark.UnpackArgs("prefix_rule", args, named,
		"pattern", &pattern, "decision?", &decision, "match?", &examples, "not_match?", &examples, "justification?", &reason)
	if err != nil {
		return err
	}
	if codexVerdicts[decision] == "" {
		p.lost = append(p.lost, decision+" "+pattern.String())
		return fmt.Errorf("%q is no decision that ttw knows", decision)
	}
	commands, err := expand(pattern)
	if err != nil && decision != "allow" {
		p.lost = append(p.lost, decision+" "+pattern.String())
	}
	for _, command := range commands {
		var entry any = command
		if reason != "" {
			entry = map[string]string{"command": command, "reason": reason}
		}
		p.carry(at, decision+" "+command, codexVerdicts[decision], entry)
	}
	return err
}

// expand gives a command for each choice among a pattern's alternatives.
func expand(pattern *starlark.List) ([]string, error) {
	commands := []string{""}
	for element := range pattern.Elements() {
		choices, ok := element.(*starlark.List)
		if !ok {
			choices = starlark.NewList([]starlark.Value{element})
		}
		if len(commands)*choices.Len() > maxCommands {
			return nil, fmt.Errorf("its alternatives come to more than %d commands", maxCommands)
		}
		var longer []string
		for _, command := range commands {
			for choice := range choices.Elements() {
				word, _ := starlark.AsString(choice)
				if word == "" || strings.ContainsAny(word, "* \t\n") {
					return nil, fmt.Errorf("an entry cannot spell the word %s of %s", choice, pattern)
				}
				longer = append(longer, strings.TrimSpace(command+" "+word))
			}
		}
		commands = longer
	}
	return commands, nil
}

func (p *Policy) networkRule(at string, args starlark.Tuple, named []starlark.Tuple) error {
	var host, protocol, decision, reason string
	err := starlark.UnpackArgs("network_rule", args, named, "host", &host, "protocol", &protocol, "decision", &decision, "justification?", &reason)
	switch {
	case err != nil:
		return err
	case codexVerdicts[decision] == "deny":
		p.carry(at, decision+" "+host, "sites.deny", host)
	case decision == "allow":
		p.carry(at, decision+" "+host, "sites.fetch", host)
	default:
		p.leave(at, decision+" "+host, "a site is either reached or denied")
	}
	return nil
}
