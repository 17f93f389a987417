// Package registries reads package managers' settings for a sandboxed command. The command gets them with
// a placeholder for each token, and the proxy puts the token back on downloads from its own registry.
package registries

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"net"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/terminal-to-web/ttw/internal/disk"
	"github.com/terminal-to-web/ttw/internal/textfile"
	"github.com/terminal-to-web/ttw/policy/sandbox"
	"github.com/terminal-to-web/ttw/policy/secrets"
)

const (
	maxFile     = 1 << 20
	placeholder = "ttw-placeholder-"
)

// Settings are those of all of a user's package managers.
type Settings struct {
	Files      []File
	Registries []*url.URL // each is a scheme and a host

	NeedsCertificate     bool // a token goes by HTTPS
	NeedsJavaCertificate bool // and a Java program sends it

	tokens  []token
	headers []string
}

// File is a settings file as a command may see it.
type File struct {
	Path, Text string
	HasSecrets bool
	Roots      []string // the files of certificates that it names
	Variable   string   // its tool's, if this is the tool's first file
}

type token struct {
	value    string
	group    string   // a token belongs to the registry of its group
	registry *url.URL // nil if none is named
}

type reader struct {
	Settings
	addressKey, tokenKey, secretKey, plainKey, base64Key, rootsKey, proxyKey *regexp.Regexp

	groups map[string]*url.URL // of the tool that is being read
}

// Finder gives the path of a settings file that is to be read, or "", and says whether it is a secret file.
type Finder func(name string) (path string, isSecret bool)

// Read reads the tools' files. One that is too large or is not well formed is left out, and so stays hidden.
func Read(rules sandbox.Registries, find Finder) (Settings, error) {
	r := reader{Settings: Settings{headers: rules.Headers}}
	for _, tool := range rules.Tools {
		r.groups = map[string]*url.URL{}
		first := len(r.tokens)
		for i, name := range tool.Files {
			path, isSecret := find(name)
			if path == "" {
				continue
			}
			if err := r.compile(rules); err != nil {
				return Settings{}, err
			}
			if file, ok := r.file(path, isSecret, filepath.Ext(name) == ".xml"); ok {
				if i == 0 {
					file.Variable = tool.Variable
				}
				r.Files = append(r.Files, file)
			}
		}
		for i := first; i < len(r.tokens); i++ {
			r.bind(&r.tokens[i], tool)
		}
	}
	return r.Settings, nil
}

// Roots lists the files of certificates that a file of settings names.
func Roots(rules sandbox.Registries, path string) []string {
	r := reader{groups: map[string]*url.URL{}}
	if !disk.Exists(path) || r.compile(rules) != nil {
		return nil
	}
	file, _ := r.file(path, false, false)
	return file.Roots
}

// compile waits for the first file, as many users have none.
func (r *reader) compile(rules sandbox.Registries) (err error) {
	for into, pattern := range map[**regexp.Regexp]string{
		&r.addressKey: rules.AddressKey, &r.tokenKey: rules.TokenKey, &r.secretKey: rules.SecretKey, &r.plainKey: rules.PlainKey,
		&r.base64Key: rules.Base64Key, &r.rootsKey: rules.RootsKey, &r.proxyKey: rules.ProxyKey,
	} {
		if *into == nil && err == nil {
			*into, err = regexp.Compile(`(?i)(?:` + pattern + `)$`)
		}
	}
	return err
}

type edit struct {
	span
	text string
}

func (r *reader) file(path string, isSecret, isXML bool) (File, bool) {
	data, err := disk.ReadPlain(path, maxFile)
	if err == nil {
		data, err = textfile.Decode(data)
	}
	text := string(data)
	var entries []entry
	if err == nil && isXML {
		entries, err = xmlEntries(text)
	} else if err == nil {
		entries = lineEntries(text)
	}
	if err != nil {
		return File{}, false
	}

	file, before := File{Path: path}, len(r.tokens)
	var edits []edit
	for _, e := range entries {
		if e.key == "" && e.value == "" || r.proxyKey.MatchString(e.key) { // a comment may hold an old token
			edits = append(edits, edit{e.outer, ""})
		} else if value := r.hide(e, isSecret); value != e.value {
			if isXML {
				value = strings.ReplaceAll(value, "&", "&amp;")
			}
			edits = append(edits, edit{e.inner, value})
		} else if r.rootsKey.MatchString(e.key) && strings.Contains(e.value, "/") {
			file.Roots = append(file.Roots, e.value)
		}
	}
	file.Text, file.HasSecrets = apply(text, edits), len(r.tokens) > before
	return file, true
}

func apply(text string, edits []edit) string {
	slices.SortFunc(edits, func(a, b edit) int { return cmp.Compare(a.start, b.start) })
	var result strings.Builder
	done := 0
	for _, e := range edits {
		if e.start >= done { // else it lies in what was dropped
			result.WriteString(text[done:e.start] + e.text)
			done = e.end
		}
	}
	return result.String() + text[done:]
}

var (
	address     = regexp.MustCompile(`\b(https?)://(?:([^\s/@:"']*)(:[^\s/"']*)?@)?([^\s/@"',\]]+)`)
	fromOutside = regexp.MustCompile(`^\$\{[\w.]+(\?|:?-)?\}$`)
	hostInKey   = regexp.MustCompile(`(https?:)?//[^/\s]+`)
)

// hide notes the registries and tokens of a setting, and returns its value with placeholders.
func (r *reader) hide(e entry, inSecretFile bool) string {
	if e.value == "" || e.value == "true" || e.value == "false" || fromOutside.MatchString(e.value) {
		return e.value
	}
	if end := r.tokenKey.FindStringIndex(e.key); end != nil && !r.addressKey.MatchString(e.key) {
		return r.replace(e, token{value: e.value, group: e.group + " " + e.key[:end[0]]})
	}
	end := r.addressKey.FindStringIndex(e.key)
	value := address.ReplaceAllStringFunc(e.value, func(whole string) string {
		parts := address.FindStringSubmatch(whole)
		scheme, user, password, host := parts[1], parts[2], strings.TrimPrefix(parts[3], ":"), parts[4]
		var registry *url.URL
		if end != nil {
			registry = r.register(scheme + "://" + host)
			group := e.group + " " + e.key[:end[0]]
			r.groups[group] = cmp.Or(r.groups[group], registry)
		}
		secret := cmp.Or(password, user)
		if secret == "" || fromOutside.MatchString(secret) {
			return whole
		}
		if plain, err := url.PathUnescape(secret); err == nil {
			secret = plain
		}
		login := r.add(token{value: secret, registry: registry})
		if password != "" {
			login = user + ":" + login
		}
		return scheme + "://" + login + "@" + host
	})
	if inSecretFile && r.looksSecret(e.key, address.ReplaceAllString(e.value, "$1://$4")) {
		return r.replace(e, token{value: e.value}) // it goes to no registry
	}
	return value
}

func (r *reader) looksSecret(key, value string) bool {
	name := key[strings.LastIndex(key, ":")+1:]
	named := (r.secretKey.MatchString(name) || secrets.SecretName(name)) && !r.plainKey.MatchString(name) && !r.addressKey.MatchString(name)
	return named || secrets.Text(value) != value
}

// replace returns what stands for a whole value.
func (r *reader) replace(e entry, t token) string {
	if plain, err := base64.StdEncoding.DecodeString(t.value); err == nil && r.base64Key.MatchString(e.key) {
		t.value = string(plain)
		return base64.StdEncoding.EncodeToString([]byte(r.add(t)))
	}
	if e.structured {
		return strconv.Quote(r.add(t))
	}
	return r.add(t)
}

func (r *reader) add(t token) string {
	r.tokens = append(r.tokens, t)
	return fmt.Sprint(placeholder, len(r.tokens))
}

// register notes a registry, and returns nil if its address is not one.
func (r *reader) register(address string) *url.URL {
	registry, err := url.Parse(strings.ToLower(address))
	if err != nil || registry.Hostname() == "" {
		return nil
	}
	if !r.Names(registry) {
		r.Registries = append(r.Registries, registry)
	}
	return registry
}

// bind finds a token's registry: the one in its own name, as npm has it, or the one beside it, or its tool's usual one.
func (r *reader) bind(t *token, tool sandbox.Tool) {
	switch named := hostInKey.FindString(t.group); {
	case t.registry != nil || t.group == "":
	case strings.HasPrefix(named, "//"):
		scheme := "https:"
		if plain, err := url.Parse("http:" + named); err == nil && r.Names(plain) && !r.Names(&url.URL{Scheme: "https", Host: plain.Host}) {
			scheme = "http:"
		}
		t.registry = r.register(scheme + named)
	case named != "":
		t.registry = r.register(named)
	case r.groups[t.group] != nil:
		t.registry = r.groups[t.group]
	case t.group == " " && tool.Registry != "":
		t.registry = r.register(tool.Registry)
	}
	if t.registry != nil && t.registry.Scheme == "https" {
		r.NeedsCertificate, r.NeedsJavaCertificate = true, r.NeedsJavaCertificate || tool.Java
	}
}

// Names reports whether the settings name a site as a registry.
func (s Settings) Names(site *url.URL) bool {
	return slices.ContainsFunc(s.Registries, func(registry *url.URL) bool { return same(registry, site) })
}

// WithToken returns the registry at a host and port, if it has a token.
func (s Settings) WithToken(hostPort string) *url.URL {
	for _, t := range s.tokens {
		if t.registry != nil && strings.EqualFold(endpoint(t.registry), hostPort) {
			return t.registry
		}
	}
	return nil
}

func same(a, b *url.URL) bool {
	return a.Scheme == b.Scheme && strings.EqualFold(endpoint(a), endpoint(b))
}

func endpoint(site *url.URL) string {
	return net.JoinHostPort(site.Hostname(), cmp.Or(site.Port(), map[string]string{"http": "80", "https": "443"}[site.Scheme]))
}
