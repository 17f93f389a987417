package argv

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Role is what a word means to its program. docs/grammars.md describes each.
type Role string

// The roles that a [Call] reports.
const (
	Read        Role = "read"
	List        Role = "list"
	Use         Role = "use"
	Write       Role = "write"
	Delete      Role = "delete"
	Edit        Role = "edit"
	Create      Role = "create"
	Attributes  Role = "attributes"
	Source      Role = "source"
	Move        Role = "move"
	Link        Role = "link"
	Destination Role = "destination"
	Upload      Role = "upload"
	Script      Role = "script"
	Mount       Role = "mount"
	Root        Role = "root"
	Chdir       Role = "chdir"
	URL         Role = "url"
	Shell       Role = "shell"
	Variable    Role = "variable"
	Set         Role = "set"
)

// The roles that Parse turns into other facts.
const (
	text         Role = "text"
	revision     Role = "revision"
	named        Role = "named"
	atFile       Role = "@file"
	include      Role = "include"
	exclude      Role = "exclude"
	method       Role = "method"
	body         Role = "body"
	command      Role = "command"
	commandUntil Role = "command;"
	shellWords   Role = "shell-words"
	placeholder  Role = "placeholder"
	argument     Role = "argument"
	inputs       Role = "inputs"
	awk          Role = "awk"
	sed          Role = "sed"
	jq           Role = "jq"
)

var (
	fileRoles = []Role{
		Read, List, Use, Write, Delete, Edit, Create, Attributes, Source, Move, Link, Destination,
		Upload, Script, Mount, Root, revision, named,
	}
	languages  = []Role{"sql", "python", "javascript", "ruby", "perl", "code"}
	otherRoles = []Role{
		Chdir, URL, Shell, Variable, Set, text, atFile, include, exclude, method, body,
		command, commandUntil, shellWords, placeholder, argument, inputs, awk, sed, jq,
	}
)

// role is a Role with the reach that a grammar gave it.
type role struct {
	Role
	recursive, within, ifFolder bool
}

func (r role) takesRest() bool { return r.Role == command || r.Role == shellWords }

func parseRole(word string) (role, error) {
	var r role
	name := word
	if name, r.recursive = strings.CutSuffix(name, "/**"); !r.recursive {
		name, r.within = strings.CutSuffix(name, "/*")
	}
	name, r.ifFolder = strings.CutSuffix(name, "/")
	r.Role = Role(name)
	if name == "" {
		r.Role = text
	}
	plain := !r.recursive && !r.within && !r.ifFolder
	if slices.Contains(fileRoles, r.Role) || plain && (slices.Contains(languages, r.Role) || slices.Contains(otherRoles, r.Role)) {
		return r, nil
	}
	return r, fmt.Errorf("unknown role %q", word)
}

// layout gives operands their roles by position.
type layout struct {
	roles     []role
	repeat    int     // the index of the role that repeats, or -1
	afterDash *layout // for the words after "--", if they differ
}

func parseLayout(words []string) (*layout, error) {
	l := &layout{repeat: -1}
	for i, word := range words {
		if word == "--" {
			var err error
			l.afterDash, err = parseLayout(words[i+1:])
			return l, err
		}
		name, repeats := strings.CutSuffix(word, "...")
		r, err := parseRole(name)
		if err != nil {
			return nil, err
		}
		if repeats {
			if l.repeat >= 0 {
				return nil, errors.New("only one role may repeat")
			}
			l.repeat = i
		}
		l.roles = append(l.roles, r)
	}
	return l, nil
}

// at gives the role of operand i of n. The repeating role takes one operand
// before the roles after it take any, so a lone operand of cp is a source.
func (l *layout) at(i, n int) role {
	if l == nil {
		return role{Role: text}
	}
	if l.repeat >= 0 && i > l.repeat {
		i = max(l.repeat, i-max(0, n-len(l.roles)))
	}
	if i >= len(l.roles) {
		return role{Role: text}
	}
	return l.roles[i]
}

// repeating gives the role that repeats, or text.
func (l *layout) repeating() role {
	if l == nil || l.repeat < 0 {
		return role{Role: text}
	}
	return l.roles[l.repeat]
}

func (l *layout) onlyText() bool {
	return l == nil || onlyText(l.roles) && l.afterDash.onlyText()
}

func onlyText(roles []role) bool {
	return !slices.ContainsFunc(roles, func(r role) bool { return r.Role != text })
}
