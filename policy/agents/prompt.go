package agents

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/terminal-to-web/ttw/internal/pathname"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/agents/hook"
)

// PromptTool names a prompt where a record or a rule expects a tool.
const PromptTool = "prompt"

// PromptNotSent ends the message about a blocked prompt.
const PromptNotSent = "The prompt was not sent. An @ before a file's name attaches it, also in a slash command or CLAUDE.md. " +
	"Take it out, and after a change to CLAUDE.md start a new session."

// readPrompt makes a read of each file that a prompt attaches. Agents put those before the model with no tool call.
func (a Agent) readPrompt(req *policy.Request, payload fields) {
	req.Unmasked = a.attachesUnmasked
	prompt, paths := payload.text("prompt"), payload.list("files")
	if a.attached != nil {
		var more []string
		prompt, more = a.attached(req, prompt)
		paths = append(paths, more...)
	}
	addAttached(req, append(paths, mentions(prompt)...))
}

// addAttached makes a read of each of the paths that is a file.
func addAttached(req *policy.Request, paths []string) {
	for _, path := range slices.Compact(slices.Sorted(slices.Values(paths))) {
		if info, err := os.Stat(pathname.Resolve(req.Env["HOME"], req.Cwd, path)); err == nil && !info.IsDir() {
			addFile(req, policy.OpRead, path, false)
		}
	}
}

var mention = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:^|[^\w\\])@(?:"([^"\n]+)"|((?:\\.|\S)+))`)
})

// mentions lists each path that `@path`, `@"a path"`, `@a\ path` or `@path#L3` may stand for.
func mentions(prompt string) (paths []string) {
	if !strings.Contains(prompt, "@") {
		return nil
	}
	for _, match := range mention().FindAllStringSubmatch(prompt, -1) {
		path := match[1] + strings.ReplaceAll(match[2], `\ `, " ")
		file, _, _ := strings.Cut(path, "#")
		paths = append(paths, path, file, strings.TrimRight(file, ".,;:!?)]}'\"`"), strings.TrimRightFunc(file, endsMention))
	}
	return paths
}

// endsMention says what Claude Code leaves off the end of a path: all but ASCII letters, digits and _. So `@.envを見て` attaches .env.
func endsMention(r rune) bool {
	return r > unicode.MaxASCII || r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
}

// PromptBlocked stops a prompt whose files may not be read. No agent can ask about a prompt.
func (c Call) PromptBlocked(d policy.Decision) hook.Reply {
	message := BlockMessage(d) + "\n" + PromptNotSent
	return hook.Reply{Stdout: encode(blockDecision(message)), Stderr: message + "\n", Exit: hook.ExitBlock}
}

// Notes lets a prompt through, and adds notes for the model.
func (c Call) Notes(notes []string) hook.Reply {
	if len(notes) == 0 || c.agent.note == nil {
		return hook.Reply{}
	}
	return c.answer(c.agent.note(strings.Join(notes, "\n")), nil)
}

// contextFor is the usual JSON that adds text to a prompt.
func contextFor(event string) func(text string) fields {
	return func(text string) fields {
		return fields{"hookSpecificOutput": fields{"hookEventName": event, "additionalContext": text}}
	}
}

func plainContext(text string) fields { return fields{"additionalContext": text} }
