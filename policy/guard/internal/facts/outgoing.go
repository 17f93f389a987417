package facts

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/internal/disk"
	"github.com/terminal-to-web/ttw/internal/ordered"
	"github.com/terminal-to-web/ttw/internal/textfile"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/guard/internal/history"
)

// What is searched of one call for what its session has read.
const (
	maxSent       = 4 << 20 // bytes
	maxFolderWalk = 20_000  // entries of a folder
	maxFolderSent = 50      // its newest files
)

// senders is history/data.yaml.
type senders struct {
	Senders []struct {
		Commands []string
		To       string
	}
	Tools       []string
	NetworkCode expression `json:"network_code"`
}

// outgoing is what one action sends.
type outgoing struct {
	recipients []string
	composed   bool
	unseen     bool     // there is more than these texts and files
	address    string   // where it goes, if the agent wrote that
	typed      string   // what the agent types into a page
	texts      []string // all else
	files      []*policy.Action
}

// outgoingOf describes the action at an index. One that sends nothing has no recipients.
func (c *call) outgoingOf(i int) outgoing {
	switch a := &c.actions[i]; a.Kind {
	case policy.KindBrowser:
		return c.fromBrowser(a)
	case policy.KindTool:
		return c.fromTool(a)
	case policy.KindCommand:
		return c.fromCommand(i)
	case policy.KindFetch:
		out := c.commandText(i)
		out.recipients, out.composed, out.address = []string{history.Origin(a.URL)}, true, a.URL
		if a.Host == "" {
			out.recipients = []string{unknown}
		}
		return out
	case policy.KindFile:
	}
	return outgoing{}
}

// fromBrowser takes the page for the recipient of all that is typed or sent there, as it decides where that goes next.
func (c *call) fromBrowser(a *policy.Action) outgoing {
	out, sent := outgoing{recipients: []string{a.Origin}}, c.request.Sent
	switch {
	case a.Act == "upload":
		out.composed, out.files = true, filesRead(c.actions)
	case sent == nil:
		return outgoing{}
	case a.Act == "navigate" && a.Origin == "":
		if scheme, _, _ := strings.Cut(a.Destination, ":"); scheme != "http" && scheme != "https" {
			return outgoing{}
		}
		out.recipients, out.composed, out.address = []string{history.Origin(a.Destination)}, sent.Composed, sent.Text
	case sent.Composed:
		out.composed, out.typed, out.unseen = true, sent.Text, sent.Pasted
	default:
		out.texts = []string{sent.Text}
	}
	return out
}

func (c *call) fromTool(a *policy.Action) outgoing {
	out := outgoing{composed: len(a.Arguments) > 0, texts: stringsIn(a.Arguments), files: filesRead(c.actions)}
	if c.request.Input != nil { // which is not cut to a size
		out.texts = stringsIn(c.request.Input)
	}
	switch {
	case IsBrowserTool(*a): // judged when it acts
	case a.Server != "":
		out.recipients = []string{"mcp__" + a.Server}
	case slices.Contains(c.known.History.Tools, a.Tool):
		out.recipients = []string{a.Tool}
	}
	return out
}

// IsBrowserTool reports whether an action is an agent's call of one of ttw's own tools.
func IsBrowserTool(a policy.Action) bool {
	return a.Kind == policy.KindTool && a.Server == "ttw" && strings.HasPrefix(a.Tool, "browser_")
}

func stringsIn(value any) (found []string) {
	switch value := value.(type) {
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(value)) {
			found = append(found, stringsIn(value[name])...)
		}
	case []any:
		for _, item := range value {
			found = append(found, stringsIn(item)...)
		}
	case nil:
	default:
		found = []string{fmt.Sprint(value)}
	}
	return found
}

func (c *call) fromCommand(i int) outgoing {
	a := &c.actions[i]
	recipients := slices.Clone(a.Hosts)
	composed := slices.ContainsFunc(recipients, func(host string) bool { // and not by a remote's name
		_, name, _ := strings.Cut(host, "://")
		return host == unknown || hasAny(strings.ToLower(strings.Join(a.Argv, " ")), []string{cmp.Or(name, host)}, strings.Contains)
	})
	for _, sender := range c.known.History.Senders {
		if _, ok := runs(a, sender.Commands...); ok {
			composed = composed || !slices.Contains(a.Effects, "read-only")
			if len(recipients) == 0 {
				recipients = []string{cmp.Or(sender.To, a.Program)}
			}
		}
	}
	code, addresses := c.codeAddresses(a)
	own := c.actions[i:c.endOfCommand(i)]
	if slices.ContainsFunc(own, func(a policy.Action) bool { return a.Kind == policy.KindFetch }) {
		return outgoing{recipients: a.Hosts, composed: composed} // the fetch has its text
	}
	for _, address := range addresses {
		recipients, composed = ordered.Union(recipients, history.Origin(address)), true
	}
	if len(recipients) == 0 && slices.Contains(a.Effects, "downloads") && len(filesRead(own)) > 0 { // its addresses may be in a file
		recipients, composed = []string{unknown}, true
	}
	if len(recipients) == 0 {
		return outgoing{}
	}
	out := c.commandText(i)
	out.recipients, out.composed, out.texts = recipients, composed, append(out.texts, code)
	return out
}

// codeAddresses returns the code that a command runs, and the addresses in that or its words, if it may use them.
func (c *call) codeAddresses(a *policy.Action) (code string, addresses []string) {
	if a.Effects != nil && !slices.Contains(a.Effects, "runs-code") && !slices.Contains(a.Effects, "runs-project") || a.Wraps || len(a.Argv) == 0 {
		return "", nil
	}
	code = a.Code
	if a.Script != "" && c.session.History.HasText() {
		text, _ := c.read(a.Script) // what cannot be read does not run
		code += string(text)
		for _, other := range c.actions { // the call may write it first
			if other.Op == policy.OpWrite && other.Path == a.Script {
				code += "\n" + other.Content
			}
		}
	}
	for _, word := range a.Argv[1:] {
		if found := history.Addresses(word); len(found) == 1 && strings.HasSuffix(word, found[0]) && !strings.Contains(word, " ") {
			addresses = append(addresses, found[0])
		}
	}
	if code != "" && c.known.History.NetworkCode().MatchString(code) {
		if addresses = append(addresses, history.Addresses(code)...); addresses == nil && a.Code != "" {
			addresses = []string{unknown}
		}
	}
	return code, addresses
}

// endOfCommand returns the index after the actions that a command's words cause.
func (c *call) endOfCommand(i int) int {
	for i++; i < len(c.actions) && c.actions[i].Kind != policy.KindCommand; {
		i++
	}
	return i
}

// commandText gives the words and files of the command that an action belongs to. If the rest of
// the call could reach it, by a pipe, a redirect, a substitution or a file, it gives those of the whole call.
func (c *call) commandText(i int) (out outgoing) {
	for i >= 0 && c.actions[i].Kind != policy.KindCommand {
		i--
	}
	if i < 0 {
		return out
	}
	command := &c.actions[i]
	out.texts, out.files = []string{strings.Join(command.Argv, " ")}, filesRead(c.actions[i:c.endOfCommand(i)])
	if len(command.Upstream)+len(command.UnknownWords)+len(out.files) > 0 || strings.Contains(c.request.Command, "<") {
		out.texts, out.files = append(out.texts, c.request.Command), filesRead(c.actions)
	}
	return out
}

// filesRead lists the files whose text a program gets, as data or as its instructions. One may be missing, as the call has yet to make it.
func filesRead(actions []policy.Action) (files []*policy.Action) {
	for i := range actions {
		a := &actions[i]
		instructs := a.Op == policy.OpUse && slices.Contains(a.Effects, "runs-code")
		if (a.Op == policy.OpRead || instructs) && (!a.IsDir || a.Recursive) && !strings.HasPrefix(a.Path, "/dev/") {
			files = append(files, a)
		}
	}
	return files
}

// text returns all that is sent, and whether a part is missing.
func (o outgoing) text() (text string, partial bool) {
	text = strings.Join(slices.Concat([]string{o.address, o.typed}, o.texts), "\n")
	var inFolders []string
	for _, file := range o.files {
		if !file.Exists {
			continue
		}
		if file.IsDir {
			inFolders = append(inFolders, newestIn(file.Path)...)
			continue
		}
		more, err := textOf(file.Path, maxSent-len(text))
		text += "\n" + more
		partial = partial || err != nil && !errors.Is(err, fs.ErrNotExist)
	}
	partial = partial || o.unseen || len(text) > maxSent
	for _, path := range inFolders {
		more, _ := textOf(path, maxSent-len(text)) // or every upload of a build would ask
		text += "\n" + more
	}
	return text[:min(len(text), maxSent)], partial
}

func textOf(path string, limit int) (string, error) {
	if isBinary(path) { // such as a picture, whose text could not be found at any size
		return "", nil
	}
	data, err := disk.ReadPlain(path, int64(max(0, limit)))
	if decoded, err := textfile.Decode(data); err == nil {
		data = decoded
	}
	return string(data), err
}

// newestIn lists the files of a folder that were written last, as those are where an agent has put what it read.
func newestIn(folder string) []string {
	written, walked := map[string]int64{}, 0
	_ = filepath.WalkDir(folder+"/", func(path string, entry fs.DirEntry, err error) error { // what cannot be read is not sent
		walked++
		if walked > maxFolderWalk {
			return fs.SkipAll
		}
		if err == nil && entry.Type().IsRegular() {
			if info, err := entry.Info(); err == nil {
				written[path] = info.ModTime().UnixNano()
			}
		}
		return nil
	})
	paths := slices.SortedFunc(maps.Keys(written), func(a, b string) int {
		return cmp.Or(cmp.Compare(written[b], written[a]), cmp.Compare(a, b))
	})
	return paths[:min(len(paths), maxFolderSent)]
}

func isBinary(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 8000)) // as git does
	if text, err := textfile.Decode(start); err == nil {
		start = text
	}
	return slices.Contains(start, 0)
}
