package tools

import (
	"flag"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite docs/tools.md")

const referenceHead = `<!-- Generated from the declarations in runner/tools: go test ./runner/tools -run Reference -update -->
# Browser tool reference

[Using the browser tools](browser-tools.md) explains targets, results, batches and limits. Tools marked V2 need
` + "`runner experiments enable experimental_browser_tools_v2`" + `. Times are in milliseconds. A number above its
maximum is lowered to it.

The **kind** is what the guard is usually told. It is told more when a call is more: a click on a submit
button is a ` + "`submit`" + `, and a form with files an ` + "`upload`" + `.

A **target** is ` + "`ref`, or `selector`, or `name` or `role` or both, with optional `exact`" + `. Give these flat, or in an object
named ` + "`target`" + `. A **target object** has the same fields, and an optional ` + "`kind`" + `.
`

func reference() string {
	var page strings.Builder
	page.WriteString(referenceHead)
	for _, t := range allTools() {
		set := map[set]string{legacyOnly: " (without V2)", v2Only: " (V2)"}[t.set]
		fmt.Fprintf(&page, "\n## %s%s%s\n\n%s Kind: `%s`.\n", namePrefix, t.name, set, strings.ReplaceAll(t.description, "<select>", "`<select>`"), t.kind)
		if rows := referenceRows("", t.params); rows != nil {
			fmt.Fprintf(&page, "\n| Argument | Type | Notes |\n|---|---|---|\n%s\n", strings.Join(rows, "\n"))
		}
	}
	return page.String()
}

func referenceRows(prefix string, params []param) (rows []string) {
	if hasTarget := slices.ContainsFunc(params, func(p param) bool { return p.name == "target" }); hasTarget {
		rows, params = []string{fmt.Sprintf("| %s*target* | | |", prefix)}, params[len(withTarget()):]
	}
	for _, p := range params {
		kind, inner, path := p.kind, p.fields, prefix+p.name
		switch {
		case p.item != nil:
			kind, inner, path = "list of "+p.item.kind+"s", p.item.fields, path+"[]"
		case p.choices != nil:
			kind = "`" + strings.Join(p.choices, "`, `") + "`"
		case len(p.fields) > 1 && p.fields[0].name == "kind" && p.fields[1].name == "ref":
			kind, inner = "target object", p.fields[len(targetObject("").fields):]
		}
		rows = append(rows, fmt.Sprintf("| `%s%s` | %s | %s |", prefix, p.name, kind, referenceNotes(p)))
		rows = append(rows, referenceRows(path+".", inner)...)
	}
	return rows
}

func referenceNotes(p param) string {
	var notes []string
	if p.required {
		notes = append(notes, "Required.")
	}
	if p.description != "" && p.description != "ms" {
		notes = append(notes, p.description+".")
	}
	if p.fallback != nil {
		notes = append(notes, fmt.Sprintf("Default %v.", p.fallback))
	}
	if p.kind == "integer" && p.most < math.MaxInt32 {
		notes = append(notes, fmt.Sprintf("At most %d.", p.most))
	}
	return strings.Join(notes, " ")
}

func TestReferenceIsFresh(t *testing.T) {
	const path = "../../docs/tools.md"
	if *update {
		if err := os.WriteFile(path, []byte(reference()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if written, err := os.ReadFile(path); err != nil || string(written) != reference() {
		t.Errorf("docs/tools.md is out of date (%v): run go test ./runner/tools -run Reference -update", err)
	}
}

func TestListSizes(t *testing.T) {
	if legacy, all := len(List(false)), len(List(true)); legacy != 15 || all != 46 {
		t.Errorf("there are %d legacy tools and %d with V2, want 15 and 46", legacy, all)
	}
	size := 0
	for _, tool := range List(true) { // as MCP lists it
		size += len(`{"name":"","description":,"inputSchema":},`) + len(tool.Name) + len(quote(tool.Description)) + len(tool.Schema)
		if tool.Kind.ReadOnly() {
			size += len(`"annotations":{"idempotentHint":false,"readOnlyHint":true},`)
		}
	}
	if size > 24_000 {
		t.Errorf("the list of tools takes %d bytes of every prompt, want at most 24000", size)
	}
}
