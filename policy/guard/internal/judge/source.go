package judge

import (
	"fmt"
	"path"

	"github.com/terminal-to-web/ttw/policy"
)

// counted leaves out the actions inside a script or task to which no rule objects: they need no allow.
func (j judgement) counted(actions []policy.Action) judgement {
	var kept judgement
	for i, found := range j {
		if len(found) > 0 || i >= len(actions) || actions[i].Source == nil {
			kept = append(kept, found)
		}
	}
	return kept
}

// describe names a line inside a script or task, as "package.json, script `clean`" or "sync.sh, line 3".
func describe(s *policy.Source) string {
	if s.Name == "" {
		return fmt.Sprintf("%s, line %d", path.Base(s.File), s.Line)
	}
	return fmt.Sprintf("%s, %s `%s`", path.Base(s.File), s.Kind, s.Name)
}
