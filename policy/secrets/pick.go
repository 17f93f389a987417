package secrets

import (
	"net/url"
	"os"
	"path"
	"slices"
	"strings"
	"unicode"
)

const (
	shortest     = 6  // a shorter value would be found in ordinary text
	shortestWord = 10 // of small letters alone, or digits alone
	shortestPart = 8  // of one part of a value, such as a key in a list
	shortestKey  = 20 // of a value that only looks like a key
	shortestRun  = 12 // of one that looks generated
	longestValue = 16 << 10
)

var (
	// Up to the value in NAME=value, name: value, "name": "value" and 'name' => 'value'.
	assignment = pattern(`([A-Za-z_][\w.-]*)\\?["']?[ \t]*(?:=>[ \t]|[:?]=|[=:])[ \t]*`)
	lineStart  = pattern(`(?i)^[\s#;/-]*(?:(?:export|set|setx|env|readonly|local|declare -\w+)\s+|\$env:|\$)?["']?$`)
	bareLine   = pattern(`(?m)^[ \t]*([\w+/.~-]+=*)\r?$`) // of a key, or a file that is one token
	keyLike    = pattern(`[A-Za-z0-9+/]{16}`)
	oldValue   = pattern(`(?i)[ \t]#[ \t(]*(?:was|old|older|previous|previously|prev|before)(?: one| value| was)?[ \t:=]+["']?([^\s"')]+)`)

	// Each has a password as its one group: an address, Go's and Oracle's forms of one, and a header.
	logins = pattern(`://[^\s/:@]*:([^\s/"]+)@|://[^\s/:@]*:((?:\d+[A-Za-z]|[^\s\d"'])[^\s"'@]*)@|[\w.-]:([^\s/]\S*)@(?:(?:tcp6?|unix|cloudsql)?\(|/\w)|` +
		`oracle:\w+:[^\s/@]+/(\S+)@|^[\w.-]+:([^\s/]+)@[\w.-]+(?::\d+|/)|(?i:authorization[:=] *[a-z]+(?: +|%20))([\w+/=.-]+)`)
	// The same for .netrc, .pgpass, and the variables of csh and fish.
	spacedPassword = pattern(`(?m)\bpassword[ \t]+([^\s=:]\S*)|^[^\s:#]+:(?:\d+|\*):[^\s:]+:[^\s:]+:(\S+)`)
	spacedVariable = pattern(`(?m)^[ \t]*(?:setenv|set(?:[ \t]+-\w+)+)[ \t]+(\w+)[ \t]+`)
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// picker tells secrets from plain settings.
type picker struct {
	found     map[string]string // names by value
	variables map[string]string // of the file so far
}

func newPicker() picker { return picker{found: map[string]string{}, variables: map[string]string{}} }

// file picks from the text of a secret file, where a value that looks like a key counts under any name.
// Programs read such files in different ways, so every place that looks like a setting is read by
// itself, in each of those ways. A mistake on one line then hides nothing on another.
func (p picker) file(name, text string) {
	text = spacedVariable().ReplaceAllString(lineEnds.Replace(text), "$1=")
	offset := 0
	for line := range strings.Lines(text) {
		p.line(name, text[offset:], len(line))
		offset += len(line)
	}
	for _, m := range bareLine().FindAllStringSubmatch(text, -1) {
		if len(m[1]) >= shortestKey && mixed(m[1]) && !strings.HasSuffix(m[1], "_=") && m[1] != strings.ToUpper(m[1]) {
			p.add(name, m[1])
		}
	}
	for _, m := range spacedPassword().FindAllStringSubmatch(text, -1) {
		p.add(name, m[1]+m[2])
	}
	p.spans(name, text, markupValues(text))
}

// line reads the settings that start in the first length bytes of text. The first names all that is found.
func (p picker) line(label, text string, length int) {
	listed := strings.Contains(text[:length], ";")
	for i, at := range assignment().FindAllStringSubmatchIndex(text[:length], -1) {
		name, rest := text[at[2]:at[3]], text[at[1]:min(len(text), at[1]+longestValue)]
		first := i == 0 && lineStart().MatchString(text[:at[0]])
		if first || at[0] > 0 && text[at[0]-1] == ' ' && name == strings.ToUpper(name) {
			label = name
		}
		if first && strings.Contains(name, "_") {
			name = strings.ToUpper(name) // stripe_key is a variable here
		}
		for _, value := range p.readings(rest, first, listed) {
			if !first && isWords(value) && !mixed(value) && strings.HasSuffix(text[:at[1]], ": ") && strings.HasPrefix(rest, value) { // a sentence
				continue
			}
			if holdsSecret(name) || hintsAtSecret(name) && mixed(value) {
				p.setting(label, value)
			}
			p.keys(label, name, value)
			if first {
				p.variables[text[at[2]:at[3]]] = value
				p.within(label, value)
			}
		}
	}
	p.within(label, text[:length])
	if old := oldValue().FindStringSubmatch(text[:length]); old != nil && holdsSecret(strings.ToUpper(label)) && mixed(old[1]) {
		p.add(label, old[1])
	}
}

// variable picks from a variable of the environment.
func (p picker) variable(name, value string) {
	if holdsSecret(name) {
		p.setting(name, value)
	}
	p.within(name, value)
	p.spans(name, value, namedValues(value))
}

func holdsSecret(name string) bool {
	return SecretName(name) && !describes(name) && !builtin().Known.PublicNames[name] && !builtin().variables.Public[name]
}

// hintsAtSecret reports whether a name hints at a secret, which is enough only in a secret file.
func hintsAtSecret(name string) bool {
	words := nameWords(name)
	hints := func(word string) bool {
		return slices.ContainsFunc(builtin().Known.Endings, func(ending string) bool { return strings.HasSuffix(word, ending) })
	}
	return slices.ContainsFunc(words, hints) && !describes(name) && !builtin().Names.Describing[words[len(words)-1]]
}

// setting takes a value whose name is a secret's.
func (p picker) setting(label, value string) {
	if isPath(value) {
		return
	}
	// Of an address, the password is the secret, or else a key in its path.
	if logins().MatchString(value) || strings.Contains(value, "://") && !keyLike().MatchString(value) {
		return
	}
	for line := range strings.Lines(strings.ReplaceAll(value, `\n`, "\n")) {
		if line = strings.TrimSpace(line); !strings.HasPrefix(line, "-----") {
			p.add(label, line)
		}
	}
	if !strings.Contains(value, "\n") {
		p.add(label, value)
	}
	for _, part := range strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune(" \t\n,;:|[]{}"+quotes, r) }) {
		if len(part) >= shortestPart && mixed(part) {
			p.add(label, part)
		}
	}
}

// describes reports whether a name is that of a plain setting, though it may have a secret's word in it, as COOKIE_DOMAIN has.
func describes(name string) bool {
	words := nameWords(name)
	return len(words) > 0 && builtin().Known.Describing[words[len(words)-1]] && !strings.Contains(strings.ToLower(name), "secret_id")
}

// keys takes the parts of a value that look like a key.
func (p picker) keys(label, name, value string) {
	if describes(name) {
		return
	}
	for _, part := range strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune(" ,;:&?"+quotes, r) }) {
		if part = strings.TrimRight(part, "="); looksGenerated(part) {
			p.add(label, part)
		}
	}
	for _, part := range strings.FieldsFunc(strings.ReplaceAll(value, `\n`, "\n"), func(r rune) bool { return strings.ContainsRune("\n,[]\"", r) }) {
		if _, address, ok := strings.Cut(part, "://"); ok && strings.Contains(address, "/") { // a webhook
			part = path.Base(address[:until(address, 0, "?")])
		}
		if part = strings.TrimSpace(part); looksLikeKey(part) {
			p.add(label, part)
		}
	}
}

// within takes what is a secret whatever its setting is called.
func (p picker) within(label, text string) {
	p.logins(label, text)
	p.spans(label, text, slices.Concat(optionValues(text), webhooks(text), shapes(text)))
}

// logins takes the passwords and tokens in addresses.
func (p picker) logins(label, text string) {
	if !strings.ContainsAny(text, "@ %") {
		return
	}
	p.spans(label, text, userinfo(text))
	for _, m := range logins().FindAllStringSubmatch(text, -1) {
		p.add(label, strings.Join(m[1:], ""))
	}
	for _, m := range tokenAsUser().FindAllStringSubmatch(text, -1) {
		if looksRandom(m[1]) {
			p.add(label, m[1])
		}
	}
}

var tokenAsUser = pattern(`https?://([\w.~%-]+)(?::[^\s/@]*)?@`)

func (p picker) spans(label, text string, found []span) {
	for _, at := range found {
		if value := text[at.start:at.end]; !isPath(value) {
			p.add(label, value)
		}
	}
}

func (p picker) add(label, value string) {
	only := func(kind func(rune) bool) bool {
		return !strings.ContainsFunc(value, func(r rune) bool { return !kind(r) })
	}
	word := only(unicode.IsLower) || only(unicode.IsDigit)
	if len(value) < shortest || word && len(value) < shortestWord || p.found[value] != "" || notAValue().MatchString(value) ||
		builtin().Known.Plain[strings.ToLower(value)] {
		return
	}
	p.found[value] = label
	if decoded, err := url.PathUnescape(value); err == nil {
		p.add(label, decoded)
	}
}

// notAValue matches a reference to a secret, a place left for one, and a mask.
var notAValue = pattern(`^(?:\$\{.*|\$\(.*|\$[A-Z_][A-Z\d_]*|\{\{.*\}\}|<[^<>\d]*>|\[masked .*|\[REDACTED\]|[xX*.#=_-]+|\s+)$`)

func isPath(value string) bool {
	if strings.HasPrefix(value, "./") || strings.HasPrefix(value, "../") || strings.HasPrefix(value, "~/") {
		return true
	}
	folder, _, nested := strings.Cut(strings.TrimPrefix(value, "/"), "/")
	if !nested || !strings.HasPrefix(value, "/") {
		return nested && fileOrDate().MatchString(value) && isWords(value)
	}
	_, err := os.Stat("/" + folder)
	return err == nil && folder != "" || isWords(value[1:])
}

var plainWords = pattern(`^(?:(?:[A-Z]?[a-z]{1,20}|[A-Z]{1,20})?\d{0,4}(?:[-_./ ]|$))+$`)

// isWords reports whether a value is plain words, as a development password is: my-shop-db, Shop2024.
func isWords(value string) bool { return len(value) <= maxName && plainWords().MatchString(value) }

func looksLikeKey(value string) bool {
	if len(value) < shortestKey || strings.ContainsAny(value, " :") || isPath(value) {
		return false
	}
	return slices.ContainsFunc(keyLike().FindAllString(value, -1), mixed) && (strings.Count(value, "/") < 2 || value != strings.ToLower(value))
}

// looksGenerated reports whether a value is letters of both cases and digits, in no order.
func looksGenerated(value string) bool {
	plain := !strings.ContainsFunc(value, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	bothCases := value != strings.ToLower(value) && value != strings.ToUpper(value)
	return len(value) >= shortestRun && plain && bothCases && mixed(value) && looksRandom(value)
}

func mixed(value string) bool {
	return strings.ContainsFunc(value, unicode.IsDigit) && strings.ContainsFunc(value, unicode.IsLetter)
}
