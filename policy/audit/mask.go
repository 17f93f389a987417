package audit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/secrets"
)

const (
	maxStored = 64 << 10 // bytes of one string
	minSecret = 4        // a shorter value would match inside ordinary words
)

// mask returns the record as it may be stored. It shares no changed value with r, which the caller still uses.
// Each of known, unless it is nil, masks secrets by their values.
func mask(r Record, known ...func(string) string) Record {
	m := newMasker(r)
	m.known = known
	r, passwords := withoutPrinted(r)
	m.follow(passwords)
	r.Command, r.Note = m.code(secrets.DropHeredocs(r.Command)), m.text(r.Note)
	r.Warnings = m.list(r.Warnings)
	r.Findings = m.findings(r.Findings)
	if r.Trial != nil {
		r.Trial = &policy.Trial{Verdict: r.Trial.Verdict, Findings: m.findings(r.Trial.Findings), Revisions: r.Trial.Revisions}
	}
	for i := range r.Actions {
		m.action(&r.Actions[i])
	}
	return r
}

// withoutPrinted leaves out the words that a command puts into a file or a password prompt.
// It returns the passwords, as they are written and as the shell expands them.
func withoutPrinted(r Record) (Record, []string) {
	printed := secrets.FindPrinted(r.Command)
	passwords := printed.Passwords()
	r.Actions = slices.Clone(r.Actions)
	for i, a := range r.Actions {
		if a.Position == nil || len(a.Argv) < 2 || !secrets.Prints(a.Program) {
			continue
		}
		if len(r.Command) > secrets.MaxParsed { // what makes a command so long is a file's contents
			printed.Include(a.Position.Start, a.Position.End)
		}
		prints, password := printed.Overlaps(a.Position.Start, a.Position.End)
		if password {
			passwords = append(passwords, strings.TrimSuffix(strings.TrimSpace(a.Argv[len(a.Argv)-1]), `\n`))
		}
		if prints {
			a.Argv, a.Operands, a.UnknownWords = []string{a.Argv[0], secrets.LeftOut}, []string{secrets.LeftOut}, nil
			r.Actions[i] = a
		}
	}
	r.Command = printed.Dropped()
	return r, passwords
}

// A masker follows a secret from the place that gives it away, as in
// `TOKEN=x; run "$TOKEN"`, to the words, flags and reasons where it has no name.
type masker struct {
	secrets   []string
	known     []func(string) string
	documents []string // the bodies of here-documents, which a substitution can turn into words
	replacer  *strings.Replacer
	masked    map[string]string // most words and folders come up several times in a record
}

func newMasker(r Record) *masker {
	m := &masker{documents: secrets.Heredocs(r.Command), masked: make(map[string]string, 24)}
	for _, a := range r.Actions {
		for i, masked := range secrets.Args(a.Argv) {
			m.learn(a.Argv[i], masked)
		}
		for name, value := range a.Assignments {
			m.learn(value, secrets.Value(name, value))
		}
		// A grammar may know that -p is --password.
		for name, values := range a.Flags {
			for _, value := range values {
				m.learn(value, secrets.Args([]string{name, value})[1])
			}
		}
	}
	return m
}

// follow readies the masker for what it has learnt, and for these passwords.
func (m *masker) follow(passwords []string) {
	m.secrets = append(m.secrets, slices.DeleteFunc(passwords, func(password string) bool { return password == "" })...)
	if len(m.secrets) > 0 {
		slices.SortFunc(m.secrets, func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
		m.secrets = slices.Compact(m.secrets)
		var pairs []string
		for _, secret := range m.secrets {
			if len(secret) >= minSecret {
				pairs = append(pairs, secret, secrets.Marker)
			}
		}
		m.replacer = strings.NewReplacer(pairs...)
	}
}

// learn notes the part of a word that masking took out.
func (m *masker) learn(word, masked string) {
	first, last := strings.Index(masked, secrets.Marker), strings.LastIndex(masked, secrets.Marker)
	if word == masked || first < 0 {
		return
	}
	if end := len(word) - len(masked[last+len(secrets.Marker):]); first < end {
		m.secrets = append(m.secrets, word[first:end])
	}
}

func (m *masker) text(text string) string {
	switch {
	case text == "":
		return ""
	case slices.Contains(m.documents, text):
		return secrets.LeftOut
	}
	masked, seen := m.masked[text]
	if !seen {
		masked = m.code(secrets.DropHeredocs(secrets.FindPrinted(text).Dropped()))
		m.masked[text] = masked
	}
	return masked
}

// code masks text that is run, and so is kept even if it came from a here-document.
func (m *masker) code(text string) string {
	if m.replacer != nil {
		if slices.Contains(m.secrets, strings.TrimSuffix(text, "\n")) {
			return secrets.Marker
		}
		text = m.replacer.Replace(text)
	}
	for _, mask := range m.known {
		if mask != nil {
			text = mask(text)
		}
	}
	if text = secrets.Text(text); len(text) > maxStored {
		return fmt.Sprintf("%s[%d more bytes not stored]", strings.ToValidUTF8(text[:maxStored], ""), len(text)-maxStored)
	}
	return text
}

func (m *masker) list(texts []string) []string {
	masked := slices.Clone(texts)
	for i, text := range masked {
		masked[i] = m.text(text)
	}
	return masked
}

func (m *masker) source(s *policy.Source) *policy.Source {
	if s == nil {
		return nil
	}
	masked := *s
	masked.Name, masked.Text = m.text(s.Name), m.text(s.Text)
	return &masked
}

// action masks every field that can hold the agent's own words.
func (m *masker) action(a *policy.Action) {
	for _, text := range []*string{&a.Program, &a.ProgramPath, &a.Script, &a.Dir, &a.Path, &a.Named, &a.Written, &a.URL, &a.Destination, &a.Target, &a.Page} {
		*text = m.text(*text)
	}
	a.Source = m.source(a.Source)
	words := a.Argv
	a.Argv = secrets.Args(words)
	for i, word := range words {
		if word != a.Argv[i] && strings.HasPrefix(word, "-") && !strings.HasPrefix(word, "--") {
			dropFlagsIn(a, word, a.Argv[i])
		}
	}
	for _, list := range []*[]string{&a.Argv, &a.UnknownWords, &a.Operands, &a.Includes, &a.Excludes, &a.Entries, &a.Sourced, &a.Upstream} {
		*list = m.list(*list)
	}
	a.Environments, a.Hosts, a.Fields = m.list(a.Environments), m.list(a.Hosts), m.list(a.Fields)
	for _, list := range []*[]string{&a.Recipients, &a.Carries, &a.CarriesSecrets, &a.Cleared, &a.Masks, &a.Operation} {
		*list = m.list(*list)
	}
	if a.Content != "" {
		a.Content = secrets.LeftOut
	}
	if arguments := a.Arguments; len(arguments) > 0 {
		a.Arguments = make(map[string]any, len(arguments))
		for name := range arguments {
			a.Arguments[m.text(name)] = secrets.LeftOut
		}
	}
	if a.Code != "" {
		a.Code = m.code(secrets.DropHeredocs(a.Code))
	}
	if flags := a.Flags; len(flags) > 0 {
		a.Flags = make(map[string][]string, len(flags))
		for name, values := range flags {
			a.Flags[m.text(name)] = m.list(values)
		}
	}
	if assignments := a.Assignments; len(assignments) > 0 {
		a.Assignments = make(map[string]string, len(assignments))
		for name, value := range assignments {
			a.Assignments[name] = m.text(value)
		}
	}
}

// dropFlagsIn takes out the flags that a secret was read as, when it is joined to a flag that no grammar declares.
func dropFlagsIn(a *policy.Action, word, masked string) {
	kept, _, _ := strings.Cut(masked, secrets.Marker)
	isPart := func(flag string) bool {
		name, dashed := strings.CutPrefix(flag, "-")
		return dashed && name != "" && !strings.Contains(kept, name) && strings.Contains(word, name)
	}
	a.Flags = maps.Clone(a.Flags)
	maps.DeleteFunc(a.Flags, func(flag string, _ []string) bool { return isPart(flag) })
	a.UnknownWords = slices.DeleteFunc(slices.Clone(a.UnknownWords), isPart)
}

func (m *masker) findings(found []policy.Finding) []policy.Finding {
	found = slices.Clone(found)
	for i := range found {
		f := &found[i]
		f.Reason, f.Hint, f.Source = m.text(f.Reason), m.text(f.Hint), m.source(f.Source)
		if f.Flow != nil {
			f.Flow = &policy.Flow{From: f.Flow.From, To: m.text(f.Flow.To)}
		}
	}
	return found
}
