package embedded

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Awk reads a program in any common awk.
func Awk(program string) Facts {
	if len(program) > MaxSize {
		return Facts{Opaque: true}
	}
	if !awkPowers.MatchString(program) {
		return Facts{}
	}
	a := awkScanner{cursor: cursor{src: program}}
	a.tokenize()
	printing, depth := false, 0
	for i, t := range a.tokens {
		switch t {
		case "print", "printf":
			printing, depth = true, 0
		case ";", "\n", "}":
			printing = false
		case "(", "[":
			depth++
		case ")", "]":
			depth--
		case ">", ">>":
			if printing && depth <= 0 {
				a.file(&a.Writes, i+1)
			}
		default:
			a.inspect(i)
		}
	}
	return a.Facts
}

// awkPowers matches all that lets a program do more than print, wherever it stands.
var awkPowers = regexp.MustCompile(`[>|@]|system|getline|extension|ENVIRON|ARG[VC]|SYMTAB`)

// A token is its own text. A string keeps its quotes, and a regular expression is "/re/".
type awkScanner struct {
	cursor
	Facts
	tokens []string
}

func isNamePart(b byte) bool {
	return b == '_' || isDigit(b) || 'a' <= b|0x20 && b|0x20 <= 'z'
}

func (a *awkScanner) token(i int) string {
	if i < 0 || i >= len(a.tokens) {
		return ";"
	}
	return a.tokens[i]
}

func (a *awkScanner) tokenize() {
	var conditions []bool // for each open parenthesis, whether it follows if, while or for
	afterCondition := false
	for a.while(isBlank); !a.done(); a.while(isBlank) {
		start, last := a.at, a.token(len(a.tokens)-1)
		switch b := a.next(); {
		case b == '#':
			a.line()
			continue
		case b == '\\':
			a.Opaque = !a.take('\n') || a.Opaque
			continue
		case b == '\n' && slices.Contains([]string{",", "&&", "||", "?", ":"}, last):
			continue
		case b == '"':
			a.quoted('"')
		case b == '/':
			// Here awks differ on whether a slash divides.
			a.Opaque = a.Opaque || last == ")" && afterCondition || slices.Contains([]string{"++", "--", "length", "getline"}, last)
			if !endsValue(last) {
				a.quoted('/')
				a.tokens = append(a.tokens, "/re/")
				continue
			}
		case isDigit(b) || b == '.':
			a.while(func(b byte) bool { return isDigit(b) || b == '.' })
			a.Opaque = a.Opaque || isNamePart(a.peek()) && !a.exponent()
		case isNamePart(b):
			a.while(isNamePart)
		case b == '(':
			conditions = append(conditions, last == "if" || last == "while" || last == "for")
		case b == ')' && len(conditions) > 0:
			afterCondition, conditions = conditions[len(conditions)-1], conditions[:len(conditions)-1]
		case b == '>':
			_ = a.take('>') || a.take('=')
		case b == '|', b == '&', b == '+', b == '-':
			a.take(b)
		}
		a.tokens = append(a.tokens, a.src[start:a.at])
	}
}

func (a *awkScanner) exponent() bool {
	return (a.take('e') || a.take('E')) && a.while(isDigit) != ""
}

// endsValue reports whether a slash after the token divides.
func endsValue(token string) bool {
	switch token {
	case "print", "printf", "return", "case", "do", "else", "in", "exit":
		return false
	case ")", "]", "/re/", "++", "--":
		return true
	}
	return token[0] == '"' || token[0] == '.' || isNamePart(token[0])
}

func (a *awkScanner) quoted(end byte) {
	for !a.done() && a.peek() != '\n' {
		switch b := a.next(); {
		case b == end:
			return
		case b == '\\':
			a.next()
		case b == '[' && end == '/':
			// Awks differ on whether a slash or a backslash counts in brackets.
			inside, _ := a.bracket()
			a.Opaque = a.Opaque || strings.Contains(strings.ReplaceAll(inside, `\/`, ""), "/") ||
				strings.HasSuffix(inside, `\`) || strings.Contains(inside, `\\/`)
		}
	}
	a.Opaque = true
}

// literal gives the string at i, if no operator or other value joins it to more.
func (a *awkScanner) literal(i int) (string, bool) {
	if a.token(i)[0] != '"' || !slices.Contains([]string{";", "\n", "}", ")", "]", "|"}, a.token(i+1)) {
		return "", false
	}
	text, err := strconv.Unquote(a.token(i))
	return text, err == nil
}

func (a *awkScanner) file(list *[]string, i int) {
	name, known := a.literal(i)
	if known {
		*list = append(*list, name)
	}
	a.Opaque = a.Opaque || !known || strings.HasPrefix(name, "/inet")
}

func (a *awkScanner) run(i int, alone bool) {
	if code, known := a.literal(i); known && alone {
		a.Runs = append(a.Runs, code)
	} else {
		a.RunsUnknown = true
	}
}

func (a *awkScanner) inspect(i int) {
	switch a.tokens[i] {
	case "system":
		a.run(i+2, a.token(i+1) == "(")
	case "|":
		if a.token(i+1) == "getline" {
			a.run(i-1, slices.Contains([]string{";", "\n", "{", "}", "("}, a.token(i-2)))
		} else {
			a.run(i+1, true)
		}
	case "getline":
		a.getline(i + 1)
	case "ENVIRON":
		if name, known := a.literal(i + 2); known && a.token(i+1) == "[" && a.token(i+4) != "=" {
			a.Variables = append(a.Variables, name)
		} else {
			a.ReadsEnv = true
		}
	case "ARGV", "ARGC", "SYMTAB", "extension", "@":
		a.Opaque = true
	}
}

// getline looks at what follows that keyword: perhaps a variable, then perhaps "< file".
func (a *awkScanner) getline(i int) {
	if isNamePart(a.token(i)[0]) {
		i++
	}
	switch a.token(i) {
	case "<":
		a.file(&a.Reads, i+1)
	case ";", "\n", "}", ")", ">":
	default:
		a.Opaque = true
	}
}
