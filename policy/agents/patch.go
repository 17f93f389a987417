package agents

import (
	"errors"
	"strings"

	"github.com/terminal-to-web/ttw/policy"
)

// patchHeaders are the lines of an apply_patch text that name a file.
var patchHeaders = []struct{ prefix, op string }{
	{"*** Add File:", policy.OpWrite},
	{"*** Update File:", policy.OpWrite},
	{"*** Delete File:", policy.OpDelete},
	{"*** Move to:", policy.OpWrite},
}

// patch applies the text in the first of the keys that is set: an action for each file that it names.
func patch(keys ...string) tool {
	return func(req *policy.Request, input fields) error {
		text, err := input.need(keys...)
		if err != nil {
			return err
		}
		before := len(req.Actions)
		added := map[int]*strings.Builder{} // by action
		for line := range strings.Lines(text) {
			// Codex accepts an indented header, so a line of context that looks like one has to count.
			addPatchHeader(req, strings.TrimSpace(line))
			if line, ok := strings.CutPrefix(line, "+"); ok && len(req.Actions) > before {
				last := len(req.Actions) - 1
				if added[last] == nil {
					added[last] = &strings.Builder{}
				}
				added[last].WriteString(line)
				req.Actions[last].Content = added[last].String()
			}
		}
		if len(req.Actions) == before {
			return errors.New("the patch names no file")
		}
		return nil
	}
}

func addPatchHeader(req *policy.Request, line string) {
	for _, header := range patchHeaders {
		path, ok := strings.CutPrefix(line, header.prefix)
		if path = strings.TrimSpace(path); !ok || path == "" {
			continue
		}
		if last := len(req.Actions) - 1; header.prefix == "*** Move to:" && last >= 0 {
			// The file under update leaves its place, and its contents turn up elsewhere.
			source := req.Actions[last].Path
			addFile(req, policy.OpRead, source, false)
			addFile(req, policy.OpDelete, source, false)
		}
		addFile(req, header.op, path, false)
	}
}
