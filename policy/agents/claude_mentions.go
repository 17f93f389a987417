package agents

import (
	"cmp"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/terminal-to-web/ttw/internal/disk"
	"github.com/terminal-to-web/ttw/internal/pathname"
	"github.com/terminal-to-web/ttw/policy"
)

const (
	maxInstructions = 4 << 20 // the size in bytes of the largest file that is searched for mentions
	maxImportDepth  = 5       // as in Claude Code
)

// claudeAttached finds the files that come with a prompt though it does not name them:
// those that its slash command mentions, and those that the project's instructions import.
func claudeAttached(req *policy.Request, prompt string) (typed string, paths []string) {
	if words := strings.Fields(prompt); len(words) > 0 && strings.HasPrefix(words[0], "/") {
		paths = skillMentions(req, words[0])
	}
	seen := map[string]bool{}
	for _, file := range claudeFiles(req, "CLAUDE.md") {
		paths = append(paths, imports(req, file, seen, maxImportDepth)...)
	}
	for _, file := range inProject(cmp.Or(req.Workspace, req.Cwd), "", []string{"CLAUDE.md", "CLAUDE.local.md"}) {
		paths = append(paths, imports(req, file, seen, maxImportDepth)...)
	}
	return prompt, paths
}

// claudeSkill reads the files that a skill mentions, which reach the model beside the tool's result.
func claudeSkill(req *policy.Request, input fields) error {
	addTool(req, "", req.Tool)
	addAttached(req, skillMentions(req, input.text("skill")))
	req.Unmasked = req.Unmasked || len(req.Actions) > 1
	return nil
}

// claudeFiles lists the places of a file in the .claude folders of the project and the user.
func claudeFiles(req *policy.Request, name string) []string {
	own := cmp.Or(req.Env["CLAUDE_CONFIG_DIR"], filepath.Join(req.Env["HOME"], ".claude"))
	return append(inProject(cmp.Or(req.Workspace, req.Cwd), req.Env["HOME"], []string{".claude/" + name}), filepath.Join(own, name))
}

// skillMentions lists the paths in a slash command or skill.
func skillMentions(req *policy.Request, name string) (paths []string) {
	name = strings.ReplaceAll(strings.TrimPrefix(name, "/"), ":", "/")
	for _, file := range append(claudeFiles(req, "commands/"+name+".md"), claudeFiles(req, "skills/"+name+"/SKILL.md")...) {
		text, _ := disk.ReadPlain(file, maxInstructions) // most are missing
		paths = append(paths, mentions(string(text))...)
	}
	return paths
}

var codeOrComment = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("(?s)```.*?```|~~~.*?~~~|<!--.*?-->|`[^`\n]*`")
})

// imports lists what a file of instructions imports, other than more Markdown. A mention in code imports nothing.
func imports(req *policy.Request, file string, seen map[string]bool, depth int) (paths []string) {
	text, err := disk.ReadPlain(file, maxInstructions)
	if err != nil || seen[file] || depth == 0 {
		return nil
	}
	seen[file] = true
	prose := codeOrComment().ReplaceAllString(string(text), " ")
	for _, path := range mentions(prose) {
		path = pathname.Resolve(req.Env["HOME"], filepath.Dir(file), path)
		if filepath.Ext(path) == ".md" {
			paths = append(paths, imports(req, path, seen, depth-1)...)
		} else {
			paths = append(paths, path)
		}
	}
	return paths
}
