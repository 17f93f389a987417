package agents

import (
	"cmp"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/policy"
)

// folders returns those that the keys name, each with one or with a list. With none it is the call's own, "".
func (f fields) folders(keys ...string) []string {
	if named := slices.Compact(f.list(keys...)); len(named) > 0 {
		return named
	}
	return []string{""}
}

// listing shows the names in one folder.
func listing(dirKeys ...string) tool {
	return func(req *policy.Request, input fields) error {
		addFile(req, policy.OpList, cmp.Or(input.text(dirKeys...), "."), false)
		return nil
	}
}

// glob lists the names that match "pattern", which may itself lead out of the folder.
func glob(dirKeys ...string) tool {
	return func(req *policy.Request, input fields) error {
		for _, dir := range input.folders(dirKeys...) {
			pattern := under(dir, input.text("pattern"))
			if wild := strings.IndexAny(pattern, "*?[{"); wild >= 0 {
				if strings.Contains(pattern[wild:], "..") || leavesByBraces(pattern[wild:]) {
					addUnknown(req, policy.UnknownPath)
				}
				pattern = pattern[:strings.LastIndexByte(pattern[:wild], '/')+1]
			}
			addFile(req, policy.OpList, cmp.Or(pattern, "."), true)
		}
		return nil
	}
}

// leavesByBraces reports whether one of a pattern's alternatives is an absolute path.
func leavesByBraces(pattern string) bool {
	return strings.Contains(pattern, "{/") || strings.Contains(pattern, ",/")
}

// inPath names the keys under which most clients give a search its folders.
var inPath = []string{"path", "paths"}

// search reads a tree, or those of its files that a filter picks, as `rg --glob` would.
func search(dirKeys []string, filterKeys ...string) tool {
	return func(req *policy.Request, input fields) error {
		action := policy.Action{Kind: policy.KindFile, Op: policy.OpRead, Recursive: true}
		for _, filter := range splitFilters(input.text(filterKeys...)) {
			if excluded, ok := strings.CutPrefix(filter, "!"); ok {
				action.Excludes = append(action.Excludes, excluded)
			} else {
				action.Includes = append(action.Includes, filter)
			}
		}
		for _, dir := range input.folders(dirKeys...) {
			action.Path = cmp.Or(dir, ".")
			req.Actions = append(req.Actions, action)
		}
		return nil
	}
}

// splitFilters splits at spaces, and at commas where there are no braces, as Claude Code does.
func splitFilters(text string) (filters []string) {
	for word := range strings.FieldsSeq(text) {
		if strings.Contains(word, "{") {
			filters = append(filters, word)
		} else {
			filters = append(filters, strings.FieldsFunc(word, func(r rune) bool { return r == ',' })...)
		}
	}
	return filters
}
