package main

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// An entry is a line that starts with flags. Two spaces, a tab or a colon part them from their description.
	entry    = regexp.MustCompile(`^([ \t]*)(--?[\w\[?@#.].*?)(?:(?:\s{2,}|\t| : )(.*)|:)?$`)
	padding  = regexp.MustCompile(`^(\s*-\w,)\s+-`)
	spelling = regexp.MustCompile(`^(--?(?:\[no-?\])?[\w?@#.][\w.+-]*?|-[\w?@#.])(?:\.\.\.)?([ =\[<].*)?$`)
	between  = regexp.MustCompile(`(?:, ?| ?\| ?| or | )(--?[\w\[?@#.])`)

	optional  = regexp.MustCompile(`^\[[^=]|\[=[^\]].*\]$`)
	bracketed = regexp.MustCompile(`^ \[.*\]$`) // a choice, or a value that is taken if it is there
	boolean   = regexp.MustCompile(`^=(true|false)$|^ count$|^ / --`)
	fileName  = regexp.MustCompile(`(?i)[^a-z]((in|out)?file|file-?name|path|dir|directory|folder|cmd|command|prog|program|url|script)s?[>\]]*(\.\.\.)?$`)
	typed     = regexp.MustCompile(`\[(string|number|array|choices:.*)\]`) // yargs puts the type last
	prose     = regexp.MustCompile(`^ [^<\[{('"]\S* \S+ \S|[.,;]$`)

	heading = regexp.MustCompile(`^ {0,2}[A-Za-z][^:]*:?$`)
	listed  = regexp.MustCompile(`^\s+([a-z][\w-]*)\*?(?:, [\w-]+)*(?::\s|\s{2}|\t| [\[<{A-Z]|$)`)
)

// optionsIn reads the list of flags in a help text or a manual page.
func optionsIn(help string) (options []option) {
	depth := -1 // of the entry whose description may go on
	for line := range strings.Lines(help) {
		line = padding.ReplaceAllString(strings.TrimRight(line, " \r\n"), "$1 -")
		text := strings.TrimLeft(line, " \t")
		indent := len(strings.ReplaceAll(line[:len(line)-len(text)], "\t", "        "))
		const hang = 6 // a long flag may stand this much further in than a short one
		m := entry.FindStringSubmatch(line)
		if m != nil && (depth < 0 || indent <= depth+hang) {
			if o, ok := parseOption(m[2]); ok {
				o.about, depth = m[3], indent
				options = append(options, o)
				continue
			}
		}
		if text != "" && indent <= depth {
			depth = -1
		} else if depth >= 0 {
			options[len(options)-1].about += " " + text
		}
	}
	for i, o := range options {
		if o.value == noValue && typed.MatchString(o.about) && !strings.Contains(o.about, "[boolean]") {
			options[i].value = needsValue
		}
	}
	return merged(options)
}

// parseOption reads `-n, --lines=NUM` and its kin.
func parseOption(text string) (o option, ok bool) {
	for part := range strings.SplitSeq(between.ReplaceAllString(strings.TrimSuffix(text, ","), "\n$1"), "\n") {
		m := spelling.FindStringSubmatch(part)
		if m == nil || prose.MatchString(strings.TrimSuffix(m[2], "...")) || strings.HasSuffix(m[1], ".") && m[1] != "-." {
			return o, false
		}
		name := strings.NewReplacer("[no-]", "", "[no]", "").Replace(m[1])
		again := slices.Contains(o.names, name)
		if !again {
			o.names = append(o.names, name)
		}
		switch value := m[2]; {
		case value == "" && o.value != noValue: // a short way to write a flag with a value: --merges=on, -m
			o = option{names: []string{name}}
		case value == "" || boolean.MatchString(value):
		case again && o.value == noValue:
			o.value = optionalValue
		case bracketed.MatchString(value):
			o.value = unsaid
		case optional.MatchString(value):
			o.value = optionalValue
		case o.value == optionalValue:
		case fileName.MatchString(value):
			o.value = needsFile
		default:
			o.value = needsValue
		}
	}
	return o, true
}

// merged keeps one option for each name. One that is listed both with and without a value has an optional one.
func merged(options []option) (kept []option) {
	for _, o := range options {
		i := slices.IndexFunc(kept, func(k option) bool { return slices.Contains(k.names, o.names[len(o.names)-1]) })
		if i < 0 {
			kept = append(kept, o)
		} else if kept[i].value == noValue && o.value != noValue && slices.Equal(kept[i].names, o.names) {
			kept[i].value = optionalValue
		}
	}
	return kept
}

// subcommandsIn reads the lists under the headings that speak of commands.
func subcommandsIn(help string) (names []string) {
	inList, depth := false, 0
	for line := range strings.Lines(help) {
		line = strings.TrimRight(line, " \r\n")
		indent := len(line) - len(strings.TrimLeft(line, " \t"))
		m := listed.FindStringSubmatch(line)
		switch {
		case inList && m != nil && (depth == 0 || indent == depth):
			depth = indent
			if !slices.Contains(names, m[1]) {
				names = append(names, m[1])
			}
		case heading.MatchString(line) && (indent == 0 || line == strings.ToUpper(line)):
			words := strings.Fields(line)
			inList, depth = len(words) < 7 && strings.Contains(strings.ToLower(line), "commands") && !strings.HasSuffix(line, "."), 0
		}
	}
	return names
}
