package jobs_test

import (
	"regexp"
	"strings"
)

type verb int

const (
	open verb = iota
	click
	doubleClick
	fill
	enter // presses Enter in the field that was just filled
	upload
	await     // waits for a text that the task itself gives
	awaitGone // waits for a target, with a text, to go
	read      // needs a line to have been shown, and does nothing
)

// step is one thing that a person would do.
type step struct {
	verb   verb
	line   string // a pattern for the target's line in any product's snapshot
	text   string // an address, a value, a path or an awaited text
	search string // words of the task by which the target can be searched for
	ref    string // once a result has shown it
}

var refPattern = regexp.MustCompile(`ref=(\w+)`)

// findIn returns the ref of the step's target, if a result shows it.
func (s step) findIn(result string) (ref string, found bool) {
	pattern := regexp.MustCompile(s.line)
	for line := range strings.Lines(result) {
		at := pattern.FindStringIndex(line)
		if at == nil {
			continue
		}
		if match := refPattern.FindStringSubmatch(line[at[0]:]); match != nil {
			return match[1], true
		} else if s.verb == read {
			return "", true
		}
	}
	return "", false
}

type job struct {
	name  string
	steps func(*apps) []step
	done  func(*apps) bool // by the app's own server
}

var loggedIn = regexp.MustCompile(`sec/login.*"status":200`)

var jobs = []job{
	{
		"log-in",
		func(a *apps) []step {
			return []step{
				{verb: open, text: a.verdaccio},
				{verb: click, line: `(?i)button "login"`},
				{verb: fill, line: `textbox "Username`, text: "ann"},
				{verb: fill, line: `textbox "Password`, text: password},
				{verb: enter},
				{verb: awaitGone, line: `textbox "Username`, text: "Username"},
			}
		},
		func(a *apps) bool { return loggedIn.MatchString(a.log("verdaccio")) },
	},
	{
		"create-a-table",
		func(a *apps) []step {
			return []step{
				{verb: open, text: a.dynamo},
				{verb: click, line: `(?i)"create table"`},
				{verb: fill, line: `textbox "Table Name`, text: "invoices"},
				{verb: fill, line: `textbox "Hash Attribute Name`, text: "number"},
				{verb: click, line: `(?i)button "submit"`},
				{verb: await, text: "invoices"},
			}
		},
		func(a *apps) bool { return strings.Contains(a.dynamoDB("ListTables", "{}"), "invoices") },
	},
	{
		"filter-a-table",
		func(a *apps) []step {
			return []step{
				{verb: open, text: a.dynamo + "/tables/orders"},
				{verb: fill, line: `box "Key"`, text: "customer"},
				{verb: fill, line: `textbox "Value"`, text: "Customer 137"},
				{verb: click, line: `button "Search"`},
				{verb: read, line: `parcel-959`, search: "Customer 137"},
			}
		},
		func(*apps) bool { return true }, // the row is not on the first page, so only the filter shows it
	},
	{
		"write-a-note",
		func(a *apps) []step {
			return []step{
				{verb: open, text: a.wiki},
				{verb: click, line: `(?i)button "(create a )?new tiddler"`},
				{verb: fill, line: `textbox.*(New Tiddler|title)`, text: "Packing list"},
				{verb: fill, line: `textbox "Type the text`, text: "Tent and stove"},
				{verb: click, line: `(?i)button "(ok|confirm changes.*)"`},
				{verb: await, text: "Tent and stove"},
			}
		},
		func(a *apps) bool {
			return strings.Contains(a.get(a.wiki+"/recipes/default/tiddlers/Packing%20list"), "Tent and stove")
		},
	},
	{
		"upload-a-file",
		func(a *apps) []step {
			return []step{
				{verb: open, text: a.wiki + "/?upload"},
				{verb: click, line: `tab "Tools"`},
				{verb: upload, line: `(?i)\[file\]|button "(choose file|import many)`, text: a.user.Write("minutes.txt", "Agreed to meet in May")},
				{verb: click, line: `button "Import"`},
				{verb: await, text: "were imported"},
			}
		},
		func(a *apps) bool {
			return strings.Contains(a.get(a.wiki+"/recipes/default/tiddlers/minutes.txt"), "meet in May")
		},
	},
	{
		"edit-a-flow",
		func(a *apps) []step {
			return []step{
				{verb: open, text: a.red},
				{verb: doubleClick, line: `link "\W*Flow 1"`, search: "Flow 1"},
				{verb: fill, line: `textbox ".*Name"`, text: "Billing"},
				{verb: click, line: `button "Done"`},
				{verb: click, line: `link "\W*Deploy"`},
				{verb: await, text: "Successfully deployed"},
			}
		},
		func(a *apps) bool { return strings.Contains(a.get(a.red+"/flows"), "Billing") },
	},
}
