package release_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/harness"
)

var (
	flagLine    = regexp.MustCompile(`(?m)^ +(?:(-\w), )?(--[\w-]+)( \S+)?  `)
	commandList = regexp.MustCompile(`(?m)^  ([a-z][a-z-]*) +[A-Z]`)
)

func TestCommandsAndFlags(t *testing.T) {
	t.Parallel()
	user, got := harness.NewUser(t), object{}
	var visit func(command string)
	visit = func(command string) {
		words := strings.Fields(command)
		help, flags := user.Must(words[0], append(words[1:], "--help")...), object{}
		for _, match := range flagLine.FindAllStringSubmatch(help, -1) {
			flags[match[2]] = match[3] != "" // whether it takes a value
			if match[1] != "" {
				flags[match[1]] = match[2]
			}
		}
		got[command] = flags
		_, lists, _ := strings.Cut(help, " [command]\n")
		for _, match := range commandList.FindAllStringSubmatch(lists, -1) {
			if name := match[1]; name != "help" && name != "completion" {
				visit(command + " " + name)
			}
		}
	}
	visit("ttw-guard")
	visit("runner")
	holds(t, user, "flags", got)
}

// newProject is a user whose project has a few files.
func newProject(t *testing.T) *harness.User {
	user := harness.NewUser(t)
	for _, name := range []string{"README.md", "src/main.go", ".env", "~/.ssh/id_rsa"} {
		user.Write(name, "text\n")
	}
	return user
}

// split cuts a line at its spaces, but keeps what follows " -- " as one word.
func split(line string) []string {
	head, last, found := strings.Cut(line, " -- ")
	if found {
		return append(strings.Fields(head), last)
	}
	return strings.Fields(head)
}

func TestExitCodesAndJSON(t *testing.T) {
	t.Parallel()
	user, got := newProject(t), object{}
	user.Write("draft/policy.yaml", "allow: [frob]\ndeny: [{command: twiddle, id: no-twiddle}]\nrules: {secret-file: ask}\n")
	user.Write("broken/policy.yaml", "alow: [frob]\n")
	for line := range strings.Lines(`ttw-guard check -- ls
		ttw-guard check -- frob
		ttw-guard check -- sudo make install
		ttw-guard check -- git reset --hard
		ttw-guard check --json -- git status && ls
		ttw-guard check --json -- ls; frob
		ttw-guard check --json -- cat .env
		ttw-guard check --json -- ls && git reset --hard
		ttw-guard check --json --permission-mode restricted -- sudo make install
		ttw-guard check --json --permission-mode yolo -- sudo make install
		ttw-guard check --json --preset edit -- mkdir out
		ttw-guard check --json --preset develop -- go test ./...
		ttw-guard check --json --policy draft -- frob
		ttw-guard check --json --policy draft -- twiddle
		ttw-guard check --policy broken -- frob
		ttw-guard check --preset nonesuch -- ls
		ttw-guard check
		ttw-guard check --nonesuch
		ttw-guard nonesuch
		ttw-guard allow-once NONESUCH
		ttw-guard pause 5m
		ttw-guard trust
		ttw-guard status --json
		ttw-guard log --json --rule wipe-work -n 1
		ttw-guard log --verdict nonesuch
		ttw-guard log --summary
		ttw-guard replay --json --rule secret-file --policy draft
		ttw-guard suggest
		ttw-guard init example
		ttw-guard fixtures example --check
		ttw-guard bundle build example --revision v1 --output bundle.tar.gz
		ttw-guard bundle verify bundle.tar.gz
		ttw-guard bundle verify README.md
		ttw-guard bundle export builtin exported
		ttw-guard install --agent claude
		ttw-guard uninstall --agent claude
		ttw-guard install --agent nonesuch
		ttw-guard version
		ttw-guard stop
		ttw-hook --version
		ttw-hook --nonesuch
		runner version
		runner nonesuch
		runner --mode nonesuch
		runner experiments list
		runner experiments enable nonesuch
		runner tool browser_nonesuch
		runner grants
		runner stop`) {
		line = strings.TrimSpace(line)
		words := split(line)
		result := user.Run(words[0], words[1:]...)
		outcome := object{"exit": result.Code}
		if strings.Contains(line, "--json") {
			outcome["json"] = parse(t, result.Stdout)
		}
		got[line] = outcome
	}
	holds(t, user, "commands", got, unpromised...)
}

func TestRegoInputs(t *testing.T) {
	t.Parallel()
	user, got := newProject(t), object{}
	for _, command := range []string{
		"git -C src push --force origin main",
		"LANG=C timeout 5 grep -rn --include='*.go' TODO src > out.txt",
		"cd src && cat ../.env | head -n 1",
		"rm -rf build $TARGET",
		"curl -X POST -d @README.md https://api.example.com/v1",
		"sh -c 'mv README.md docs.md'",
		"python3 -c 'print(1)'",
		"ssh host.example.com ls /srv",
		"./tool.sh --all",
		"kubectl --context production delete pod web",
	} {
		input := parse(t, user.Must("ttw-guard", "input", command))[0].(object)
		if len(got) > 0 {
			delete(input, "context") // it is the same each time
		}
		got[command] = input
	}
	holds(t, user, "inputs", got)
}

func TestHookReplies(t *testing.T) {
	t.Parallel()
	user, got := newProject(t), object{}
	for agent, payload := range map[string]string{
		"claude": `{"session_id":"s","hook_event_name":"PreToolUse","cwd":%q,"tool_name":"Bash","tool_input":{"command":%q}}`,
		"codex":  `{"session_id":"s","hook_event_name":"PreToolUse","cwd":%q,"tool_name":"Bash","tool_input":{"command":%q}}`,
		"gemini": `{"session_id":"s","hook_event_name":"BeforeTool","cwd":%q,"tool_name":"run_shell_command","tool_input":{"command":%q}}`,
	} {
		for _, command := range []string{"ls", "frob", "sudo make install", "git reset --hard"} {
			result := user.Feed(fmt.Sprintf(payload, user.Project, command), "ttw-hook",
				"--agent", agent, "--preset", "read", "--permission-mode", "interactive", "--home", string(user.TTW))
			got[agent+": "+command] = object{"exit": result.Code, "json": parse(t, result.Stdout)}
		}
		got[agent+": cut off"] = object{"exit": user.Feed("{", "ttw-guard", "hook", "--agent", agent).Code}
	}
	holds(t, user, "hooks", got, unpromised...)
}
