package sandbox

import (
	"slices"
	"strings"
)

// Handover is the bundle's data on the commands that leave the sandbox.
type Handover struct {
	Programs []string            `json:"programs"` // each use of these is put to the guard
	Uses     map[string][]string `json:"uses"`     // of these, a use that has one of the words

	Launchers []string `json:"launchers"` // what these start outlives the call, so gets no ShellVariable

	IgnoredVariables string `json:"ignored_variables"` // a pattern: a change to one is taken back, and not judged
	PlainVariables   string `json:"plain_variables"`   // a pattern: a change to one is passed on, and not judged
	ShellVariable    string `json:"shell_variable"`    // names the shell in which a package manager runs the project's scripts

	GitHelpers      []string `json:"git_helpers"`      // patterns for the commands that git starts by itself
	HelperVariables string   `json:"helper_variables"` // a pattern: for those, a change to any other is taken back

	Git struct {
		Users      []string `json:"users"`       // git, and the programs that run it
		ValueFlags []string `json:"value_flags"` // those before its subcommand that take the next word
		Hooks      []string `json:"hooks"`       // sent back into the sandbox, beside those that exist
		FromHooks  []string `json:"from_hooks"`  // the first words of the commands that such a hook may hand over in turn
		Variables  string   `json:"variables"`   // a pattern: not ignored, for git itself
		Commands   string   `json:"commands"`    // a pattern for the settings whose command is sent back too
		Switches   string   `json:"switches"`    // a pattern for their values that are no command
		Installers string   `json:"installers"`  // a pattern for the commands that write hooks and run none
		Plain      string   `json:"plain"`       // a pattern for the settings that run nothing
	} `json:"git"`
}

// Shimmed reports whether a program of this name is ever handed over.
func (h *Handover) Shimmed(name string) bool {
	return slices.Contains(h.Programs, name) || len(h.Uses[name]) > 0
}

// Asks reports whether a shim would put a command to the supervisor.
func (h *Handover) Asks(command []string) bool {
	return slices.Contains(h.Programs, command[0]) || hasWord(command, h.Uses[command[0]])
}

func hasWord(command, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(command[1:], word) })
}

// Quote makes a text one word of a POSIX shell.
func Quote(word string) string {
	if word != "" && strings.Trim(word, plainCharacters) == "" {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

const plainCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./:@+,"

// Text writes a command's words as shell text.
func Text(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = Quote(word)
	}
	return strings.Join(quoted, " ")
}
