package facts

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/internal/ordered"
	"github.com/terminal-to-web/ttw/policy"
)

// hostSource says where in their words some commands name a host.
type hostSource struct {
	Commands, In       []string
	Pattern, Variables expression
	SSH                bool
}

// findHosts gives each command the hosts that it names, by an address, an alias or a remote of git's.
func findHosts(c *call) {
	for i := range c.actions {
		if c.actions[i].Kind != policy.KindCommand {
			continue
		}
		a, hosts := c.withRemote(&c.actions[i]), &c.actions[i].Hosts
		for _, source := range c.known.Situation.Hosts {
			for _, word := range source.words(a) {
				*hosts = ordered.Union(*hosts, c.hostsIn(word, a, source)...)
			}
		}
	}
}

func (s hostSource) words(a *policy.Action) (words []string) {
	if s.Variables != nil && len(a.Assignments) > 0 {
		for _, name := range slices.Sorted(maps.Keys(a.Assignments)) {
			if s.Variables().MatchString(name) {
				words = append(words, a.Assignments[name])
			}
		}
	}
	operands, ok := runs(a, s.Commands...)
	if !ok {
		return words
	}
	for _, place := range s.In {
		switch place {
		case "first":
			words = append(words, operands[:min(1, len(operands))]...)
		case "operands":
			words = append(words, operands...)
		case "words":
			words = slices.Concat(words, a.Argv, operands)
		default:
			words = append(words, flagValues(a, place)...)
		}
	}
	return words
}

func (c *call) hostsIn(word string, a *policy.Action, source hostSource) (hosts []string) {
	for _, match := range source.Pattern().FindAllStringSubmatch(word, -1) {
		host := strings.ToLower(strings.Join(match[1:], ""))
		if literal(a, host) == unknown {
			hosts = append(hosts, unknown)
		}
		if source.SSH {
			if name := c.sshHostName(match[1]); name != "" && !strings.Contains(host, ".") {
				host = name
			} else if name != "" {
				hosts = append(hosts, name)
			}
		}
		if strings.Contains(host, ".") || literal(a, host) != unknown {
			hosts = append(hosts, host)
		}
	}
	if source.SSH && slices.Contains(a.UnknownWords, word) && strings.IndexAny(word, "$`") == 0 {
		hosts = append(hosts, unknown)
	}
	return hosts
}

// withRemote gives a command that uses a remote of git's as it would be with the remote's addresses for its only operands.
func (c *call) withRemote(a *policy.Action) *policy.Action {
	operands, ok := runs(a, c.known.Situation.Remotes...)
	if !ok {
		return a
	}
	named := *a
	named.Operands = operands[:min(1, len(operands))]
	if c.repos == nil || c.repoFor(a) == nil {
		return &named
	}
	repo := c.repoFor(a)
	branch, _ := repo.Branch()
	remote := cmp.Or(strings.Join(named.Operands, ""), repo.Setting("branch."+branch+".remote"), "origin")
	if addresses := slices.Concat(repo.Config("remote."+remote+".url"), repo.Config("remote."+remote+".pushurl")); addresses != nil {
		named.Operands = addresses
	}
	return &named
}

// sshHostName gives the host that ~/.ssh/config makes an alias stand for, or "". It follows no Include or Match.
func (c *call) sshHostName(alias string) string {
	text, _ := c.read(c.env.Vars["HOME"] + "/.ssh/config") // most have none
	applies := true
	for line := range strings.Lines(string(text)) {
		words := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t\r\n=\"", r) })
		if len(words) < 2 {
			continue
		}
		switch strings.ToLower(words[0]) {
		case "host":
			matches := func(name, glob string) bool { matched, _ := path.Match(glob, name); return matched }
			applies = hasAny(alias, words[1:], matches) && !hasAny("!"+alias, words[1:], func(name, glob string) bool { return glob[0] == '!' && matches(name, glob) })
		case "match":
			applies = false
		case "hostname":
			if applies {
				return strings.ToLower(strings.ReplaceAll(words[1], "%h", alias))
			}
		}
	}
	return ""
}
