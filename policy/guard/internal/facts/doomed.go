package facts

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/terminal-to-web/ttw/internal/disk"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/internal/layer"
)

// findDoomed adds to the delete or move of a folder one file under it for each glob that a policy's rules name,
// so that a rule on migrations/*.sql holds for `rm -r db`.
func findDoomed(c *call) {
	var globs []string
	for _, l := range []*layer.Layer{c.layers.Org.Layer, c.layers.User.Layer, c.layers.Project.Layer} {
		if l != nil {
			globs = append(globs, l.Globs...)
		}
	}
	left := maxWalked
	for i := range c.actions {
		a := &c.actions[i]
		if a.Op != policy.OpDelete || !a.IsDir || !a.Recursive && !a.Within {
			continue
		}
		wanted := slices.Clone(globs)
		for folders := []string{a.Path}; len(folders) > 0 && len(wanted) > 0 && left >= 0; folders = folders[1:] {
			for _, entry := range disk.List(folders[0], left+1) {
				left--
				file, before := folders[0]+"/"+entry.Name(), len(wanted)
				wanted = slices.DeleteFunc(wanted, func(glob string) bool { return doublestar.MatchUnvalidated(glob, file) })
				if len(wanted) < before {
					a.Entries = append(a.Entries, strings.TrimPrefix(file, a.Path+"/"))
				}
				if entry.IsDir() && !slices.Contains(c.known.Situation.Searches.Skipped, entry.Name()) {
					folders = append(folders, file)
				}
			}
		}
		if left < 0 && len(wanted) > 0 {
			markUnknown(a, policy.UnknownLimit)
		}
	}
}
