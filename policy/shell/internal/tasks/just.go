package tasks

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"strings"

	"github.com/terminal-to-web/ttw/policy/argv"
)

func justSteps(c *call) []Step {
	file, found := c.taskFile()
	if !found {
		return nil
	}
	j := &justfile{
		call: c, dir: path.Dir(file), variables: map[string]string{}, settings: map[string]string{},
		aliases: map[string]string{}, recipes: map[string]*recipe{}, ran: map[string]bool{},
	}
	j.read(file, 0)
	if j.settings["shell"] != "" && !strings.Contains(j.settings["shell"], "sh") {
		return nil
	}
	var words []string
	for _, word := range c.Operands {
		if name, value, ok := strings.Cut(valueOf(word), "="); ok && words == nil {
			j.variables[name] = "'" + value + "'"
		} else {
			words = append(words, valueOf(word))
		}
	}
	for set := c.Flags["--set"]; len(set) > 1; set = set[2:] {
		j.variables[set[0]] = "'" + set[1] + "'"
	}
	if words == nil {
		words = []string{j.first}
	}
	for len(words) > 0 {
		words = j.run(words[0], words[1:], 0)
	}
	return j.steps
}

// run adds the steps of a recipe, and gives the words that it does not take.
func (j *justfile) run(name string, words []string, depth int) []string {
	r := j.recipes[cmp.Or(j.aliases[name], name)]
	if r == nil || j.past(depth, maxDepth) {
		return nil
	}
	parameters, args := map[string]string{}, []argv.Word(nil)
	for _, parameter := range r.parameters {
		name, fallback, _ := strings.Cut(strings.TrimLeft(parameter, "+*$"), "=")
		count := min(1, len(words))
		if parameter[0] == '+' || parameter[0] == '*' {
			count = len(words)
		}
		parameters[name] = strings.Join(words[:count], " ")
		if count == 0 {
			parameters[name] = j.evaluate(fallback, parameters, 0)
		}
		for _, word := range words[:count] {
			args = append(args, argv.Word{Text: word, Unknown: strings.Contains(word, unknown)})
		}
		words = words[count:]
	}
	key := fmt.Sprint(r.name, args)
	j.Spend(len(key) + 64)
	if j.ran[key] {
		return words
	}
	j.ran[key] = true
	for _, need := range r.needs {
		if pieces := justPieces.FindAllString(strings.Trim(need, "()"), -1); len(pieces) > 0 && !j.is("no-hooks") {
			for i := range pieces[1:] {
				pieces[i+1] = j.evaluate(pieces[i+1], parameters, 0)
			}
			j.run(pieces[0], pieces[1:], depth+1)
		}
	}
	j.follow(r, parameters, args)
	return words
}

var (
	interpolation    = regexp.MustCompile(`\{\{.*?\}\}`)
	shellShebang     = regexp.MustCompile(`^#!.*[/ ](ba|da|z|k)?sh\b`)
	workingDirectory = regexp.MustCompile(`working-directory\s*[:(]\s*(` + justString + `)`)
)

// follow adds a recipe's lines, each in a shell of its own unless the first is a #! line.
func (j *justfile) follow(r *recipe, parameters map[string]string, args []argv.Word) {
	first, script := len(j.steps), false
	for _, l := range r.body {
		text := interpolation.ReplaceAllStringFunc(strings.TrimSpace(l.text), func(braces string) string {
			return j.evaluate(braces[2:len(braces)-2], parameters, 0)
		})
		switch starts := len(j.steps) == first; {
		case script:
			j.steps[first].Text += "\n" + text
			j.Spend(len(j.steps[first].Text) / 16)
		case starts && strings.HasPrefix(text, "#!") && !shellShebang.MatchString(text), strings.Contains(r.attributes, "script("):
			return
		case text != "":
			script = starts && strings.HasPrefix(text, "#!")
			j.steps = append(j.steps, Step{
				File: l.file, Kind: "recipe", Name: r.name, Line: l.number, Text: strings.TrimLeft(text, "@-"), Dir: j.workingDir(r), Args: args,
			})
		}
	}
}

func (j *justfile) workingDir(r *recipe) string {
	dir := j.dir
	if given := j.Flags["--working-directory"]; len(given) > 0 {
		dir = resolve(j.call.dir, given[0])
	}
	dir = resolve(dir, j.evaluate(j.settings["working-directory"], nil, 0))
	if own := workingDirectory.FindStringSubmatch(r.attributes); own != nil {
		return resolve(dir, j.evaluate(own[1], nil, 0))
	} else if strings.Contains(r.attributes, "no-cd") {
		return j.call.dir
	}
	return dir
}
