package tasks

import (
	"path"
	"regexp"
	"strings"

	"github.com/go-git/gcfg/v2"
)

// aliasSteps follows an alias. The last file to define it wins, and the repository's is last.
func aliasSteps(c *call) []Step {
	names, args := c.named()
	if len(names) == 0 {
		return nil
	}
	top, own := c.repository()
	step := Step{Kind: "alias", Name: names[0], Dir: c.dir, Args: args}
	for _, file := range c.Files {
		c.findAlias(&step, c.configPath("/", file), 0)
	}
	c.findAlias(&step, own, 0)
	switch text, isShell := strings.CutPrefix(step.Text, "!"); {
	case text == "":
		return nil
	case isShell:
		step.Text, step.Dir = text, top
	default:
		step.Text = c.Program + " " + aliasPiece.ReplaceAllStringFunc(text, inert)
	}
	if len(args) > 0 {
		step.Text += withArgs
	}
	return []Step{step}
}

// aliasPiece matches what is quoted in a plain alias, and each character that a shell would act on but git does not.
var aliasPiece = regexp.MustCompile(`\\.|'[^']*'|"(?:\\.|[^"\\])*"|[^\w\s]`)

func inert(piece string) string {
	switch {
	case len(piece) == 1 && !strings.ContainsAny(piece, "-=/.:,+@%"):
		return `\` + piece
	case piece[0] == '"':
		return strings.NewReplacer(`\\`, `\\`, `\$`, `\$`, "\\`", "\\`", "$", `\$`, "`", "\\`").Replace(piece)
	}
	return piece
}

// repository gives the top of the working tree, and its config file.
func (c *call) repository() (top, config string) {
	for top = c.dir; !c.Exists(top + "/.git"); top = path.Dir(top) {
		if top == path.Dir(top) {
			return c.dir, ""
		}
	}
	dir := top + "/.git"
	if link, ok := c.ReadConfig(dir); ok { // a linked worktree or a submodule
		dir = resolve(top, strings.TrimSpace(strings.TrimPrefix(link, "gitdir:")))
	}
	if common, ok := c.ReadConfig(dir + "/commondir"); ok {
		dir = resolve(dir, strings.TrimSpace(common))
	}
	return top, dir + "/config"
}

func (c *call) configPath(dir, name string) string {
	if rest, ok := strings.CutPrefix(name, "~/"); ok {
		home, _ := c.Getenv("HOME")
		return path.Join(home, rest)
	}
	return resolve(dir, name)
}

func (c *call) findAlias(step *Step, file string, depth int) {
	text, ok := c.ReadConfig(file)
	if !ok || c.past(depth, maxDepth) {
		return
	}
	// What stands before a problem in the file still counts.
	_ = gcfg.ReadWithCallback(strings.NewReader(text), func(section, _, key, value string, _ bool) error {
		switch {
		case strings.EqualFold(section, "alias") && strings.EqualFold(key, step.Name):
			c.Spend(len(text) + 1024)
			step.File, step.Text, step.Line = file, value, 1
			if at := regexp.MustCompile(`(?im)^[ \t]*` + regexp.QuoteMeta(key) + `\s*=`).FindStringIndex(text); at != nil {
				step.Line += strings.Count(text[:at[0]], "\n")
			}
		case strings.EqualFold(section, "include") && strings.EqualFold(key, "path"):
			c.findAlias(step, c.configPath(path.Dir(file), value), depth+1)
		}
		return nil
	})
}
