package shell

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/terminal-to-web/ttw/policy"
)

func withUnknown(unknown []string, what string) []string {
	if slices.Contains(unknown, what) {
		return unknown
	}
	return append(slices.Clip(unknown), what)
}

// file fills in the facts of a file action whose path is name, from dir.
func (d *disk) file(a policy.Action, name, dir value) policy.Action {
	a.Kind = policy.KindFile
	if a.Written == "" {
		a.Written = name.text
	}
	if name.found != nil {
		a.Within, a.Includes, a.Excludes = true, name.found.includes, name.found.excludes
		name = name.found.root
		if a.Recursive && a.Op == policy.OpRead { // the patterns chose folders, not the files in them
			a.Includes, a.Excludes = nil, nil
		}
	}
	if !isAbs(name.prefix()) && !a.Remote && (!name.unknown || name.known > 0) {
		name = concat(dir, known("/"), name)
	}
	target := name.text
	if name.unknown {
		a.Unknown = withUnknown(a.Unknown, policy.UnknownPath)
		target = name.prefix()[:strings.LastIndexByte(name.prefix(), '/')+1]
	}
	if target == "" || a.Remote {
		a.Path = ""
		if target != "" {
			a.Path = path.Clean(target)
		}
		return a
	}
	p := d.resolve(dir.prefix(), target, a.Op != policy.OpDelete || a.Within)
	if p.path == "" {
		a.Unknown = withUnknown(a.Unknown, policy.UnknownPath)
	}
	if a.Path, a.Named = p.path, path.Clean(target); a.Named == a.Path {
		a.Named = ""
	}
	if !name.unknown {
		a.Exists, a.IsDir = p.exists, p.IsDir
	}
	if a.IsDir && a.Op == policy.OpRead && (a.Recursive || a.Within) {
		d.addEntries(&a)
	}
	return a
}

func (d *disk) addEntries(a *policy.Action) {
	entries, complete := d.list(a.Path)
	if !complete {
		a.Unknown = withUnknown(a.Unknown, policy.UnknownPath)
	}
	a.Entries = nil
	for _, entry := range entries {
		if !entry.IsDir && letThrough(entry.Name, a.Includes, a.Excludes) {
			a.Entries = append(a.Entries, entry.Name)
		}
	}
	d.looks += len(entries) * (len(a.Includes) + len(a.Excludes)) / 8
}

// letThrough reports whether a search could open a file directly in its root.
// Programs differ on how the two kinds of pattern combine, so doubt lets it through.
func letThrough(name string, includes, excludes []string) bool {
	included := slices.ContainsFunc(includes, func(glob string) bool {
		matched, err := doublestar.Match(strings.ToLower(path.Base(glob)), strings.ToLower(name))
		return matched || err != nil || strings.Contains(glob, "[:") || strings.Count(glob, "{") > 4
	})
	if included || len(excludes) == 0 {
		return included || len(includes) == 0
	}
	return !slices.ContainsFunc(excludes, func(glob string) bool {
		matched, _ := path.Match(strings.TrimPrefix(glob, "**/"), name) // a bad pattern excludes nothing
		return matched && !strings.Contains(glob, "[")
	})
}

// fetch fills in the facts of a fetch of address.
func (d *disk) fetch(a policy.Action, address, dir value) policy.Action {
	scheme, rest, found := strings.Cut(address.prefix(), "://")
	if local := strings.ToLower(address.prefix()); strings.HasPrefix(local, "file:") {
		return d.file(localFetch(a), localPath(address), dir)
	}
	if !found {
		scheme, rest = "", address.prefix()
	}
	a.Kind, a.URL, a.Scheme = policy.KindFetch, address.text, strings.ToLower(scheme)
	if a.Method = strings.ToUpper(a.Method); a.Method == "" {
		a.Method = "GET"
		if a.Body {
			a.Method = "POST"
		}
	}
	end := strings.IndexAny(rest, `/?#\`)
	if address.unknown {
		a.Unknown = withUnknown(a.Unknown, policy.UnknownURL)
	}
	if end >= 0 {
		rest = rest[:end]
	} else if address.unknown {
		return a
	}
	if parsed, err := url.Parse("//" + rest[strings.LastIndexByte(rest, '@')+1:]); err == nil {
		a.Host = strings.TrimSuffix(strings.ToLower(parsed.Hostname()), ".")
	} else {
		a.Unknown = withUnknown(a.Unknown, policy.UnknownURL)
	}
	return a
}

func localFetch(a policy.Action) policy.Action {
	a.Op = policy.OpRead
	if a.Body {
		a.Op = policy.OpWrite
	}
	a.URL, a.Method, a.Body = "", "", false
	return a
}

func localPath(address value) value {
	if address.unknown {
		return unknownValue(address.text)
	}
	if parsed, err := url.Parse(address.text); err == nil {
		return known(parsed.Path + parsed.Opaque)
	}
	return known(strings.TrimPrefix(address.text[len("file:"):], "//"))
}
