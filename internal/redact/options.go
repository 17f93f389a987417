package redact

import (
	"path"
	"strings"
)

// passwordOptions are short options that take a password, by a word earlier in the command.
var passwordOptions = map[string]string{
	"sshpass": "-p", "login": "-p", "mongosh": "-p", "mongo": "-p", "mongodump": "-p", "mongorestore": "-p",
	"redis-cli": "-a", "sqlcmd": "-P", "zip": "-P", "unzip": "-P", "secret": "--body",
}

// optionReader is fed a command's words in order, and spots the values of secret options.
type optionReader struct {
	previous string
	option   string // this command's entry in passwordOptions
	joined   bool   // its password may be joined to -p
	settings bool   // it takes a setting's name and then its value, as `git config` does
}

// next reports whether word holds a secret, and from which byte.
func (r *optionReader) next(word string) (from int, secret bool) {
	previous := r.previous
	r.previous = word
	switch {
	case harmless(word):
		return 0, false
	case r.joined && strings.HasPrefix(word, "-p") && len(word) > 2:
		r.previous = "" // the password is no option's name
		return 2, true
	case strings.HasPrefix(word, "-"):
		return 0, !strings.HasPrefix(word, "--") && secretOption(previous) && len(word) > 4 && looksSecret(word)
	case previous == "-u" || previous == "--user" || previous == "--auth":
		user, password, _ := strings.Cut(word, ":")
		return len(user) + 1, !harmless(password) && strings.Trim(user, "0123456789") != "" // 1000:1000 is a user and group
	case previous == "Bearer" || previous == "bearer":
		return 0, looksSecret(word)
	case previous != "" && previous == r.option, secretOption(previous),
		r.settings && !strings.Contains(previous, "=") && SecretName(previous),
		strings.Contains(previous, "_") && strings.IndexFunc(previous, notNameRune) < 0 && len(word) >= 16 && isOpaque(word) && SecretName(previous):
		return 0, true
	}
	program := path.Base(word)
	if option, ok := passwordOptions[program]; ok {
		r.option = option
	}
	r.joined = r.joined || program == "sshpass" || strings.HasPrefix(program, "mysql") || strings.HasPrefix(program, "mariadb")
	r.settings = r.settings || word == "config" && previous == "git" || word == "set" && strings.HasPrefix(previous, "config")
	return 0, false
}

// secretOption reports whether the word after an option is a secret: --token, or -password as Go and Java programs have it.
func secretOption(word string) bool {
	long := strings.HasPrefix(word, "--") || strings.HasPrefix(word, "-") && len(word) > 4 // -pw is two flags
	return long && !strings.Contains(word, "=") && !strings.HasPrefix(word, "--no-") && SecretName(word)
}

// isOpaque reports whether a word mixes letters and digits, and is no file's name.
func isOpaque(word string) bool {
	return strings.ContainsAny(word, "0123456789") && word != strings.ToLower(word) && !strings.Contains(word, ".")
}

// optionValues finds the values of secret options in the commands of a text.
func optionValues(text string) []span {
	const ends = " \t\r\n;|&" + quotes
	var spans []span
	var options optionReader
	for i := 0; i < len(text); {
		word := span{i, until(text, i, ends)}
		if word.end == i && strings.HasPrefix(options.previous, "-") {
			if inside, ok := quotedAt(text, i); ok {
				word = inside
			}
		}
		if word.end == i {
			if strings.IndexByte("\n;|&", text[i]) >= 0 {
				options = optionReader{}
			}
			i++
			continue
		}
		if from, secret := options.next(text[word.start:word.end]); secret {
			spans = append(spans, span{word.start + from, word.end})
		} else if word.start > i { // a quoted word may hold a command of its own
			options.previous, word.end = "", word.start
		}
		i = word.end
	}
	return spans
}
