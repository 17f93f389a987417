package tasks

import (
	"cmp"
	"path"
	"regexp"
	"strings"
)

// justfile is what just would know once it has read its files.
type justfile struct {
	*call
	dir       string
	variables map[string]string // expressions
	settings  map[string]string
	aliases   map[string]string
	recipes   map[string]*recipe
	first     string // the recipe that runs when none is named
	steps     []Step
	ran       map[string]bool
}

type recipe struct {
	name       string
	parameters []string // as written, such as `+files` or `env="dev"`
	needs      []string // a name, or a name and its arguments in parentheses
	attributes string
	body       []line
}

const (
	justString = `'[^']*'|"(?:\\.|[^"\\])*"|` + "`[^`]*`"
	justName   = `[A-Za-z_][\w-]*`
	justPiece  = `(?:` + justString + `|\((?:` + justString + `|[^()])*\)|[^\s:#'"()])+`
)

var (
	justAssignment = regexp.MustCompile(`^(?:(export|alias|set)\s+)?(` + justName + `)\s*(?::=\s*(.*)|$)`)
	justImport     = regexp.MustCompile(`^import\??\s+['"](.*)['"]`)
	justHeader     = regexp.MustCompile(`^@?(` + justName + `)((?:\s+` + justPiece + `)*)\s*:((?:\s*` + justPiece + `)*)`)
	justPieces     = regexp.MustCompile(justPiece)
	justTokens     = regexp.MustCompile(justString + `|` + justName + `(?:\(\))?|\S`)
	justSystems    = regexp.MustCompile(`\b(linux|macos|unix|windows)\b`)
)

func (j *justfile) read(file string, depth int) {
	text, ok := j.Read(file)
	if !ok || j.past(depth, maxDepth) {
		return
	}
	current, attributes := &recipe{}, ""
	for _, l := range linesOf(file, text) {
		if l.text == "" || l.text[0] == ' ' || l.text[0] == '\t' {
			current.body = append(current.body, l)
			continue
		}
		plain := continuation.ReplaceAllString(l.text, " ")
		j.Spend(len(plain))
		if plain == "" || plain[0] == '#' {
			continue
		}
		current = (&recipe{attributes: attributes})
		if plain[0] == '[' {
			attributes += plain
			continue
		}
		attributes = ""
		if parts := justAssignment.FindStringSubmatch(plain); parts != nil {
			table := map[string]map[string]string{"alias": j.aliases, "set": j.settings, "export": j.variables, "": j.variables}
			table[parts[1]][parts[2]] = cmp.Or(strings.TrimSpace(parts[3]), "true")
		} else if parts := justImport.FindStringSubmatch(plain); parts != nil {
			j.read(resolve(path.Dir(file), parts[1]), depth+1)
		} else if parts := justHeader.FindStringSubmatch(plain); parts != nil {
			current.name, current.parameters, current.needs = parts[1], justPieces.FindAllString(parts[2], -1), justPieces.FindAllString(parts[3], -1)
			j.add(current, depth == 0)
		}
	}
}

// add keeps a recipe. Those that one name has for several systems are all followed, but for Windows's, which are no shell text.
func (j *justfile) add(r *recipe, mayBeDefault bool) {
	if systems := justSystems.FindAllString(r.attributes, -1); len(systems) == 1 && systems[0] == "windows" {
		return
	} else if earlier := j.recipes[r.name]; earlier != nil && systems != nil {
		r.body = earlier.body
	}
	j.recipes[r.name] = r
	if mayBeDefault && j.first == "" || strings.Contains(r.attributes, "[default]") {
		j.first = r.name
	}
}

// evaluate works out an expression of strings, names, + and /.
func (j *justfile) evaluate(expression string, parameters map[string]string, depth int) string {
	j.Spend(len(expression) * len(expression) / 16) // an open quote is searched to the end
	var out strings.Builder
	for _, token := range justTokens.FindAllString(expression, -1) {
		text, isParameter := parameters[token]
		definition, isVariable := j.variables[token]
		switch {
		case token == "#":
			return out.String()
		case isParameter, token == "+":
		case token == "/":
			text = token
		case token == "justfile_directory()":
			text = j.dir
		case len(token) > 1 && (token[0] == '"' || token[0] == '\''):
			text = strings.ReplaceAll(token[1:len(token)-1], `\"`, `"`)
		case len(token) > 1 && token[0] == '`':
			text = "$(" + token[1:len(token)-1] + ")"
		case isVariable && !j.past(depth+1, maxDepth):
			text = j.evaluate(definition, nil, depth+1)
		default:
			return unknown
		}
		j.Spend(len(text) + 64)
		out.WriteString(text)
	}
	return out.String()
}
