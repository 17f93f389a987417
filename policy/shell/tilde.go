package shell

import (
	"path"
	"strings"

	"mvdan.cc/sh/v3/pattern"
)

// tilde expands the ~ or ~user that text starts with, and gives the rest.
func (f *fields) tilde(text string, last bool) string {
	end := strings.IndexAny(text, "/:")
	if end < 0 {
		end = len(text)
	}
	user := text[1:end]
	if !last && !strings.Contains(text, "/") && (end == len(text) || f.splits) || strings.Contains(user, `\`) || pattern.HasMeta(user, 0) {
		return text
	}
	home := unknownValue("")
	switch own := f.env.home(); {
	case user == "":
		if elements := f.elements("HOME"); len(elements) > 0 {
			home = elements[0]
		} else if own != "" {
			home = known(own)
		}
	case user == "+":
		home = f.scalar("PWD")
	case user == "-":
		home = f.scalar("OLDPWD")
	case own == "" || f.sc.remote || isNumber(strings.TrimLeft(user, "+-")):
	case user == f.env.Vars["USER"]:
		home = known(own)
	default:
		// Only a guess, unless the folder is there; then an unknown one is judged as well.
		if guess := otherHome(own, user); f.disk.lookup(guess).exists || f.choose(2) == 0 {
			home = known(guess)
		}
	}
	home.many = false
	if home.unknown && home.text == "" {
		home.text = text[:end]
	}
	f.add(home, false)
	return text[end:]
}

func otherHome(own, user string) string {
	switch {
	case user == "root":
		return "/root"
	case path.Dir(own) == "/":
		return "/home/" + user
	}
	return path.Join(path.Dir(own), user)
}
