package agents

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/terminal-to-web/ttw/internal/disk"
	"github.com/terminal-to-web/ttw/internal/jsonfile"
	"github.com/terminal-to-web/ttw/policy/agents/hook"
)

// hookSettings says where an agent keeps its hooks, and in what shape.
type hookSettings struct {
	file          string // in the agent's folder
	linux, darwin string // the managed file, which holds for every user and which no project switches off

	before  string   // the event before a tool call
	after   []string // the events after one
	prompt  string   // the event before a turn
	stop    string   // the event after one
	oneList string   // the key of a list for all events; empty if each has its own
	grouped bool     // a list's items are {matcher, hooks} groups

	commandKey string
	handler    object // the rest of our handler
	waiting    object // what differs in the one before a call
	jsonOnly   bool   // a block's reason is shown only from JSON on standard output
	gitBash    bool   // on Windows a hook runs in Git Bash, not PowerShell

	pidVariable string // gives the hook the agent's process id, where the agent does not

	required  object // top-level keys without which the file is not read
	off       offSwitch
	pin       func(dir string) (changed []string, err error) // keeps managed hooks on, where off is not in their file
	looseJSON string                                         // what the agent does to a file with a comment or a trailing comma; empty if it reads it, or says why not
	rivals    []string                                       // the same settings in other formats: the agent does not start with one of them beside file
}

// events lists the agent's names of all the events that get a hook.
func (h hookSettings) events() []string {
	events := slices.Concat([]string{h.before}, h.after, []string{h.prompt, h.stop})
	return slices.DeleteFunc(events, func(event string) bool { return event == "" })
}

// An offSwitch is a setting that turns off all hooks.
type offSwitch struct {
	place []string
	value bool
}

// ownFile names a hook file that holds nothing but ttw's entries.
const ownFile = "ttw.json"

// AddHook installs the hooks, or brings them up to date, and returns the files that it changed.
func (s Site) AddHook(name string) ([]string, error) {
	t, err := s.target(name)
	switch {
	case err != nil:
		return nil, err
	case s.System:
		return t.addManaged()
	case t.add != nil:
		return t.add(t)
	}
	return t.addHooks()
}

// RemoveHook takes the hooks out, and returns the files that it changed.
func (s Site) RemoveHook(name string) ([]string, error) {
	t, err := s.target(name)
	if err != nil {
		return nil, err
	}
	if t.remove != nil && !s.System {
		return t.remove(t)
	}
	changed, _, err := t.removeHooks()
	return changed, err
}

// CheckHook returns nil if the agent will run this site's hooks, or else the cause and its fix.
func (s Site) CheckHook(name string) error {
	t, err := s.target(name)
	switch {
	case err != nil:
		return err
	case s.System:
	case s.Managed(name) != "":
		return t.checkManaged()
	case t.check != nil:
		return t.check(t)
	}
	return t.checkHooks()
}

// Command returns the shell command of an agent's hook, whether or not it is installed.
func (s Site) Command(name string) (string, error) {
	t, err := s.target(name)
	if err != nil {
		return "", err
	}
	return t.command(hook.Before)
}

func (t target) addHooks() ([]string, error) {
	if t.Managed(t.Name) != "" {
		changed, _, err := t.removeHooks()
		return changed, err
	}
	entries, err := t.entries()
	if err == nil {
		err = t.besideRival(entries[0].item, t.list(t.hooks.before))
	}
	if err != nil {
		return nil, err
	}
	return editJSON(t.hooks.file, func(doc *jsonfile.Document) error { return t.put(doc, entries) })
}

// put leaves one handler of ours for each entry. An old one is renewed where it stands, as Codex trusts hooks by position.
func (t target) put(doc *jsonfile.Document, entries []entry) error {
	err := setMissing(doc, t.hooks.required)
	for _, e := range entries {
		places := t.ours(doc, e.event)
		if len(places) == 0 {
			err = cmp.Or(err, doc.Append(e.item, t.list(e.event)...))
			continue
		}
		for _, place := range slices.Backward(places[1:]) {
			t.removeHandler(doc, place)
		}
		if !holds(doc, e.handler, places[0]) {
			err = cmp.Or(err, doc.Set(e.handler, places[0]...))
		}
	}
	return err
}

// removeHooks also returns the places of what went.
func (t target) removeHooks() (changed []string, removed [][]string, err error) {
	var left object
	changed, err = editJSON(t.hooks.file, func(doc *jsonfile.Document) error {
		for _, event := range t.hooks.events() {
			for _, place := range slices.Backward(t.ours(doc, event)) {
				removed = append(removed, t.removeHandler(doc, place))
			}
		}
		_, err := doc.Get(&left)
		return err
	})
	if len(changed) > 0 && filepath.Base(t.hooks.file) == ownFile && len(left) == len(t.hooks.required) {
		err = os.Remove(t.hooks.file)
	}
	return changed, removed, err
}

// removeHandler takes out a handler, or its group if that holds nothing else. It returns the place of what went.
func (t target) removeHandler(doc *jsonfile.Document, place []string) []string {
	if t.hooks.grouped && len(items(doc, place[:len(place)-1])) == 1 {
		place = place[:len(place)-2]
	}
	removeUpward(doc, place...)
	return place
}

func (t target) checkHooks() error {
	entries, err := t.entries()
	if err == nil {
		err = t.besideRival(entries[0].item, t.list(t.hooks.before))
	}
	if err != nil {
		return err
	}
	file, off := t.hooks.file, t.hooks.off
	doc, err := jsonfile.Read(file)
	if err != nil {
		return err
	}
	if len(t.ours(doc, t.hooks.before)) == 0 {
		return fmt.Errorf("%s has no ttw hook: %s", file, t.reinstall())
	}
	if err := t.checkComplete(doc); err != nil {
		return err
	}
	edited := func(e entry) bool { return !holds(doc, e.handler, t.ours(doc, e.event)[0]) }
	switch {
	case slices.ContainsFunc(entries, edited):
		return fmt.Errorf("the ttw hook in %s was edited, or is for another copy of ttw: %s", file, t.reinstall())
	case off.place != nil && holds(doc, off.value, off.place):
		return fmt.Errorf("%s is %t in %s, so no hook runs: remove that setting", strings.Join(off.place, "."), off.value, file)
	case t.hooks.looseJSON != "" && !json.Valid(doc.Bytes()):
		return fmt.Errorf("%s has comments or trailing commas, so %s %s the whole file and its hooks: take them out", file, t.Name, t.hooks.looseJSON)
	case t.project.own != "" && !t.System:
		return cmp.Or(t.checkHooksOn(filepath.Join(t.dir, t.project.own)), t.checkMatchers(doc))
	}
	return t.checkMatchers(doc)
}

// checkMatchers finds a hook of ours in a group that is only for some tools.
func (t target) checkMatchers(doc *jsonfile.Document) error {
	if !t.hooks.grouped {
		return nil
	}
	for _, event := range append([]string{t.hooks.before}, t.hooks.after...) {
		handler := t.ours(doc, event)[0]
		matcher := textAt(doc, slices.Concat(handler[:len(handler)-2], []string{"matcher"}))
		if !slices.Contains([]string{"", "*", ".*"}, matcher) {
			return fmt.Errorf(`the ttw hook under %s in %s runs only for the tools %q: set its matcher to "*"`, event, t.hooks.file, matcher)
		}
	}
	return nil
}

// ErrOutdated is about hooks that an earlier ttw installed. They still judge each call.
var ErrOutdated = errors.New("lacks the hooks that mask secrets and tell undo when a call ends")

func (t target) checkComplete(doc *jsonfile.Document) error {
	if slices.ContainsFunc(t.hooks.events(), func(event string) bool { return len(t.ours(doc, event)) == 0 }) {
		return t.outdated()
	}
	return nil
}

func (t target) outdated() error {
	return fmt.Errorf("%s %w: %s again", t.hooks.file, ErrOutdated, t.reinstall())
}

func (t target) reinstall() string {
	if t.System {
		return fmt.Sprintf("run `sudo ttw-guard install --system --agent %s`", t.Name)
	}
	return fmt.Sprintf("run `ttw-guard install --agent %s`", t.Name)
}

// besideRival refuses to write JSON settings beside settings in another format, and says what to add to those.
func (t target) besideRival(item any, list []string) error {
	for _, file := range t.hooks.rivals {
		path := filepath.Join(t.dir, file)
		if !disk.Exists(path) {
			continue
		}
		if disk.Exists(t.hooks.file) {
			return fmt.Errorf("%s does not start while %s lies beside %s: move what you need into one of them, and delete the other", t.Name, t.hooks.file, path)
		}
		return fmt.Errorf("%s keeps its settings in %s, which ttw does not edit: add this item to the list %s there: %s",
			t.Name, path, strings.Join(list, "."), compact(item))
	}
	return nil
}

// list is the place of an event's hooks.
func (t target) list(event string) []string { return []string{"hooks", cmp.Or(t.hooks.oneList, event)} }

// ours finds the handlers that this package wrote for an event.
func (t target) ours(doc *jsonfile.Document, event string) [][]string {
	handlers := items(doc, t.list(event))
	if t.hooks.grouped {
		groups := handlers
		handlers = nil
		for _, group := range groups {
			handlers = append(handlers, items(doc, append(group, "hooks"))...)
		}
	}
	return slices.DeleteFunc(handlers, func(place []string) bool {
		command := textAt(doc, append(place, t.hooks.commandKey))
		return !strings.Contains(command, marker) && !strings.Contains(command, endMarker)
	})
}

// installed returns a member of our handler before a tool call, as it stands in the settings, or "".
func (t target) installed(key string) string {
	doc, err := jsonfile.Read(t.hooks.file)
	if err != nil {
		return ""
	}
	for _, place := range t.ours(doc, t.hooks.before) {
		return textAt(doc, append(place, key))
	}
	return ""
}

// items returns the places of a list's items. Anything but a list has none.
func items(doc *jsonfile.Document, list []string) [][]string {
	var values []json.RawMessage
	_, _ = doc.Get(&values, list...)
	places := make([][]string, len(values))
	for i := range values {
		places[i] = slices.Clip(slices.Concat(list, []string{strconv.Itoa(i)}))
	}
	return places
}

func textAt(doc *jsonfile.Document, place []string) (text string) {
	_, _ = doc.Get(&text, place...) // anything but text is none
	return text
}

// holds reports whether a place has this value, in whatever layout.
func holds(doc *jsonfile.Document, want any, place []string) bool {
	var got any
	_, _ = doc.Get(&got, place...)
	return compact(got) == compact(want)
}

// setMissing adds to the object at a place those of the members that it lacks.
func setMissing(doc *jsonfile.Document, members object, place ...string) error {
	for _, key := range slices.Sorted(maps.Keys(members)) {
		at := slices.Concat(place, []string{key})
		if !holds(doc, nil, at) {
			continue
		}
		if err := doc.Set(members[key], at...); err != nil {
			return err
		}
	}
	return nil
}
