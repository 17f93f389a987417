package secrets

import (
	"encoding/json"
	"os"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

var comment = pattern(`[ \t]+#.*`)

// readings returns what the value at the start of text could be: as it is written, and as programs take it.
// It is the first on its line, or else may be in a list with semicolons, as in a connection string.
func (p picker) readings(text string, first, listed bool) (values []string) {
	line, below, _ := strings.Cut(text, "\n")
	quoted, isQuoted := quotedValue(text)
	switch {
	case isQuoted:
		values = append(values, quoted)
		var unescaped string
		if json.Unmarshal([]byte(`"`+quoted+`"`), &unescaped) == nil {
			values = append(values, unescaped)
		}
	case first && slices.Contains([]string{"|", "|-", ">", ">-"}, strings.TrimSpace(line)): // YAML
		return []string{indented(below)}
	case first:
		line = strings.Trim(comment().ReplaceAllString(line, ""), " \t"+quotes)
		beforeComment, _, _ := strings.Cut(line, "#") // as Node's dotenv has it
		values = append(values, beforeComment)
		if word, more, _ := strings.Cut(line, " "); !strings.Contains(more, "=") {
			values = append(values, line)
		} else {
			values = []string{strings.TrimSuffix(word, ";")}
		}
	default:
		values = append(values, line[:until(line, 0, " \t&;,}"+quotes)], strings.Trim(line[:until(line, 0, ";"+quotes)], "{} "))
		if !listed || strings.Contains(values[1], "=") {
			values = values[:1]
		}
	}
	if strings.ContainsAny(line, `$\`+quotes) {
		values = append(values, p.shellReadings(text)...)
	}
	return slices.Compact(values)
}

// quotedValue returns the inside of the quotes at the start of text. Over several lines, they must close at the end of one.
func quotedValue(text string) (string, bool) {
	for _, quote := range []string{`"""`, `'''`, `\"`, `"`, `'`, "`"} {
		rest, opens := strings.CutPrefix(text, quote)
		for end := 0; opens && end < len(rest); end++ {
			if strings.HasPrefix(rest[end:], quote) {
				after := rest[end+len(quote) : until(rest, end, "#\n")]
				return rest[:end], !strings.Contains(rest[:end], "\n") || strings.TrimSpace(after) == ""
			}
			if rest[end] == '\\' && quote == `"` {
				end++
			}
		}
	}
	return "", false
}

// indented returns the lines at the start of text that are indented as far as the first.
func indented(text string) string {
	indent, end := text[:past(text, 0, " ")], 0
	for line := range strings.Lines(text) {
		if indent == "" || !strings.HasPrefix(line, indent) {
			break
		}
		end += len(line)
	}
	return text[:end]
}

// shellReadings returns the word at the start of text as it is written, the defaults in it, and what a shell makes of it.
func (p picker) shellReadings(text string) (values []string) {
	for word, err := range syntax.NewParser().WordsSeq(strings.NewReader(text)) {
		if err != nil || word.Pos().Offset() > 0 {
			break
		}
		written := text[:extent(text, word).end]
		if strings.Contains(strings.ReplaceAll(written, "\\\n", ""), "\n") { // a stray quote, or read already
			break
		}
		if !strings.ContainsAny(written[:1], quotes) || len(word.Parts) > 1 && !strings.HasSuffix(written, ",") {
			values = append(values, strings.ReplaceAll(written, "\\\n", "\n"))
		}
		syntax.Walk(word, func(node syntax.Node) bool {
			if n, ok := node.(*syntax.ParamExp); ok && n.Exp != nil && n.Exp.Word != nil && n.Exp.Op != syntax.ErrorUnsetOrNull {
				values = append(values, n.Exp.Word.Lit())
			}
			return true
		})
		// With no means to run a command or read a folder, this fails where it would need one.
		config := &expand.Config{Env: expand.FuncEnviron(func(name string) string { return p.variables[name] }), NoUnset: true, ProcSubst: noProcess}
		if value, err := expand.Literal(config, word); err == nil && len(value) <= longestValue {
			values = append(values, value)
		}
		break
	}
	return values
}

func noProcess(*syntax.ProcSubst) (string, error) { return "", os.ErrInvalid }
