package shell

// This file holds what zsh, with its default options, reads otherwise than bash. zsh_test.go compares it with the real one.

import (
	"encoding/json"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/terminal-to-web/ttw/policy"
)

// withReading adds the actions that only another reading of the same text has. A command and its files stay together.
func withReading(actions, other []policy.Action) []policy.Action {
	seen := map[string]bool{}
	for _, group := range byCommand(actions) {
		seen[identity(group)] = true
	}
	for _, group := range byCommand(other) {
		if !seen[identity(group)] {
			actions = append(actions, group...)
		}
	}
	return actions
}

func byCommand(actions []policy.Action) (groups [][]policy.Action) {
	start := 0
	for i := 1; i <= len(actions); i++ {
		if i == len(actions) || actions[i].Kind == policy.KindCommand {
			groups, start = append(groups, actions[start:i]), i
		}
	}
	return groups
}

func identity(v any) string {
	text, _ := json.Marshal(v) // plain data
	return string(text)
}

func isZshProgram(name string) bool { return strings.HasPrefix(path.Base(name), "zsh") }

// zshParameter expands the parameters that zsh treats in its own way, and reports whether this was one.
// It never splits or globs a value unasked, takes an array's name for all of it, and counts from 1.
func (f *fields) zshParameter(p *syntax.ParamExp, q quoting) bool {
	plain := *p
	plain.Split = syntax.OptUnset
	if isZsh(&plain) || p.Excl || slices.Contains(zshSettings, p.Param.Value) {
		f.expanded(anyValues, p, q)
		return true
	}
	operator := p.Length || p.Exp != nil || p.Slice != nil || p.Repl != nil
	switch whole := f.arrays[p.Param.Value] || listMark(p) != ""; {
	case p.Index != nil && (operator || listMark(p) == "" || !f.arrays[p.Param.Value]):
		f.expanded(f.zshElement(p, operator), p, q)
	case operator && (whole && !p.Length || p.Split == syntax.OptOn):
		f.selected(p)
		f.expanded(anyValues, p, q)
	case p.Length && whole:
		f.expanded(anyNumber, p, q)
	case p.Split == syntax.OptOn:
		f.zshSplit(p, q)
	case whole && listMark(p) == "":
		plain.Index = &syntax.Word{Parts: []syntax.WordPart{&syntax.Lit{Value: "*"}}}
		f.list(&plain, f.selected(&plain), q)
	default:
		return false
	}
	return true
}

func (f *fields) zshElement(p *syntax.ParamExp, operator bool) value {
	elements := f.elements(p.Param.Value)
	index, err := strconv.Atoi(f.arithmetic(p.Index).text)
	if err != nil || operator || p.Split == syntax.OptOn || !f.arrays[p.Param.Value] || index < 1 || index > len(elements) || joinValues(elements, "").unknown {
		return anyValues
	}
	return elements[index-1]
}

// zshSplit expands $=name, which is split even within quotes.
func (f *fields) zshSplit(p *syntax.ParamExp, q quoting) {
	elements := f.selected(p)
	if v := joinValues(elements, ""); v.unknown || q >= quoted || f.arrays[p.Param.Value] || len(elements) > 1 {
		f.add(value{text: f.sc.written(p), unknown: true, many: true}, false)
	} else {
		f.split(v)
	}
}

// zshValue adds the value of an unquoted parameter, which is one word or, if it is empty, none.
func (f *fields) zshValue(v value) {
	if v.text != "" || v.unknown {
		f.add(v, false)
	}
}

// zshProgram adds the path that =name stands for, and gives the rest of the text. Where the program is, is a guess.
func (f *fields) zshProgram(text string) string {
	if len(text) < 2 || text[0] != '=' || text[1] == '=' {
		return text
	}
	f.add(known("/usr/bin/"), false)
	return text[1:]
}

// zshSettings are the variables through which zsh lets a script rename commands, set options or change its arguments.
var zshSettings = strings.Fields(`argv aliases galiases saliases commands functions options nameddirs
	path cdpath fpath module_path chpwd_functions STTY`)

// storesInZsh follows what an assignment does in zsh beside setting its variable.
func (w *walker) storesInZsh(name string, elements []value, at *policy.Position, st state, sc scope) state {
	if !sc.zsh || !slices.Contains(zshSettings, name) {
		return st
	}
	w.remark(at, sc, policy.UnknownVariable)
	if name == "argv" {
		return w.set(st, argsName, nil, elements)
	}
	return st
}

// zshEscape matches an escape in $'...' that both shells know, or else one whose backslash zsh drops and bash keeps.
var zshEscape = regexp.MustCompile(`(?s)(\\[abeEfnrtvxuU0-7\\'"])|\\(.)`)

var (
	zshModifier   = regexp.MustCompile(`^(\[|:[aAcefFghlPqQrsStuwWx&])`)
	zshBrokenFlag = regexp.MustCompile(`\$[=~^#+]+\\\n`) // which the parser takes for text
	escaped       = regexp.MustCompile(`(?s)\\.`)
	zshQualifier  = regexp.MustCompile(`\([^|()]*(\+\w|e[^\w)]).*`) // e:code: and +function
)

// zshMisread says what is unknown about the literal text at parts[i] in zsh alone.
func zshMisread(parts []syntax.WordPart, i int, q quoting) string {
	text := escaped.ReplaceAllString(parts[i].(*syntax.Lit).Value, "_")
	name, afterName := parts[max(0, i-1)].(*syntax.ParamExp)
	switch {
	case q == bare && zshQualifier.MatchString(text):
		return policy.UnknownCode
	case afterName && (name.Short && (zshModifier.MatchString(text) || isNumber(name.Param.Value) && isNumber(text[:min(1, len(text))])) || strings.HasPrefix(text, "[")):
		return policy.UnknownWord
	case q == bare && (strings.ContainsAny(text, "(<") || strings.Contains(text, "***/")): // its own globs
		return policy.UnknownWord
	case q == bare && strings.Count(text, "[") > strings.Count(text, "]") && (text != "[" || len(parts) > 1): // an error
		return policy.UnknownWord
	case q == bare && strings.Contains(text, "{") && slices.ContainsFunc(parts, isExpansion): // braces come after splitting
		return policy.UnknownWord
	case q == bare && strings.Contains(text, "..") && strings.Contains(text+firstLiteral(parts), "{") && !plainRange.MatchString(text):
		return policy.UnknownWord // a range is made after parameters are expanded, and of any characters
	case q == bare && i == 0 && len(text) > 1 && text[0] == '=' && text[1] != '=', q == bare && text == "=" && i == 0 && len(parts) > 1:
		return policy.UnknownWord
	}
	return ""
}

func isExpansion(part syntax.WordPart) bool {
	switch part := part.(type) {
	case *syntax.ParamExp:
		return isZsh(part) || listMark(part) != ""
	case *syntax.CmdSubst:
		return true
	}
	return false
}

var plainRange = regexp.MustCompile(`^[^{]*\{[1-9]?\d\.\.[1-9]\d*\}[^{]*$`)

func firstLiteral(parts []syntax.WordPart) string {
	for _, part := range parts {
		if lit, ok := part.(*syntax.Lit); ok {
			return lit.Value
		}
	}
	return ""
}

func (w *walker) isArray(part syntax.WordPart) bool {
	p, ok := part.(*syntax.ParamExp)
	return ok && p.Param != nil && w.arrays[p.Param.Value]
}
