package main

import (
	"flag"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/terminal-to-web/ttw/bundles"
	"github.com/terminal-to-web/ttw/policy/argv"
)

var update = flag.Bool("update", false, "rewrite the table in docs/programs.md")

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestGrammarsAgreeWithTheirPrograms(t *testing.T) {
	for _, f := range must(check(must(argv.Open(bundles.Default)), must(loadSources()))) {
		t.Error(f)
	}
}

func TestTheCheckFindsEachKindOfProblem(t *testing.T) {
	for _, c := range []struct{ grammar, says, want string }{
		{"{effects: read-only, flags: -n=}", ": -n", "does not take the next word"},
		{"{effects: read-only, flags: -n}", ": -n=", "takes the next word"},
		{"{effects: read-only, style: lenient, operands: text read}", ": -n=", "takes the next word"},
		{"{flags: -h|--help:dry-run, commands: {new: changes}}", "new: -h|--homepage=", "is read as --help"},
		{"{effects: read-only, style: abbreviate, flags: --output-style=}", ": --output=", "is read as --output-style"},
		{"{effects: read-only, flags: -o=}", ": -o=file", "names a file"},
		{"{commands: {history: read-only}}", "history rm:", "lacks this subcommand"},
		{"{commands: {get-*: read-only}}", "get-object: OUTFILE", "writes to its operand"},
		{"{effects: read-only, flags: -o=write -v}", ": -o|--output=file -v --undeclared=", ""},
	} {
		grammars := must(argv.Open(fstest.MapFS{"programs/p/data.yaml": {Data: []byte(c.grammar)}}))
		problems := grammar{grammars, "p"}.compare(manual{commands: parseCommands(c.says)})
		if c.want == "" && len(problems) > 0 || c.want != "" && (len(problems) != 1 || !strings.Contains(problems[0].what, c.want)) {
			t.Errorf("%s against %q gave %v, want %q", c.grammar, c.says, problems, c.want)
		}
	}
}

func TestTheCheckFindsProblemsInBuiltins(t *testing.T) {
	for _, c := range []struct{ program, grammar, says, want string }{
		{"echo", "style: no-flags", ": -n -x", "echo -x: changes how the words after it are read"},
		{"test", "style: no-flags", ": -f=file -Y=file -n=", "test -Y: names a file, but is read as text"},
		{"source", "{style: ordered, operands: script text...}", ": -p=", "source -p: changes how the words after it are read"},
	} {
		grammars := must(argv.Open(fstest.MapFS{
			"programs/" + c.program + "/data.yaml": {Data: []byte(c.grammar)},
			"programs/sh/data.yaml":                {Data: []byte("stdin: shell")},
		}))
		problems := grammar{grammars, c.program}.compareBuiltin(manual{commands: parseCommands(c.says)})
		if len(problems) != 1 || problems[0].String() != c.want {
			t.Errorf("%s against %q gave %v, want %q", c.program, c.says, problems, c.want)
		}
	}
}

func TestHelpIsRead(t *testing.T) {
	const help = `Usage: p [OPTION]...

Available Commands:
  get         Shows one, and goes
              on here
  list:       Shows all

Options:
  -a, --all                  everything; see also
                             --brief, which is shorter
      --color[=WHEN]         in colour
  -n NUM, --lines=NUM        so many
  -o, --output <FILE>
          Writes there
    -q, --[no-]quiet         less
      --chunk=500:
      --wide=false:
  --name  A name  [string]
`
	var got []string
	for _, o := range optionsIn(help) {
		got = append(got, o.String())
	}
	got = append(got, subcommandsIn(help)...)
	want := strings.Fields("-a|--all --color=? -n|--lines= -o|--output=file -q|--quiet --chunk= --wide --name= get list")
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestOnlyProgramsThatJustReadAreLenient(t *testing.T) {
	comment := regexp.MustCompile(`(?m)^\s*#.*`)
	more := regexp.MustCompile(`\b(commands|write|edits?|create|delete|destination|upload|url|shell\b[^=]|command|script|changes|downloads|runs-\w+)\b`)
	for _, file := range must(fs.Glob(bundles.Default, "programs/*/data.yaml")) {
		text := comment.ReplaceAll(must(fs.ReadFile(bundles.Default, file)), nil)
		if found := more.Find(text); strings.Contains(string(text), "lenient") && (found != nil || !strings.Contains(string(text), "effects: read-only")) {
			t.Errorf("%s is lenient, and can do more than read (%s): list its harmless flags under plain-flags", file, found)
		}
	}
}

func TestGrammarsAndDocsSayWhatWasChecked(t *testing.T) {
	sources := must(loadSources())
	titles := must(checkedAgainst(sources))
	for _, file := range must(fs.Glob(bundles.Default, "programs/*/data.yaml")) {
		says := strings.TrimSpace(strings.TrimPrefix(string(checkedKey.Find(must(fs.ReadFile(bundles.Default, file)))), "checked:"))
		if want := titles[strings.Split(file, "/")[1]]; says != want {
			t.Errorf("%s says that it was checked against %q, and the snapshot is of %q", file, says, want)
		}
	}

	const (
		file   = "../../docs/programs.md"
		marker = "<!-- The rest is made by `go test ./test/grammars -update`. -->\n"
	)
	for _, s := range sources {
		if s.Manual != "" {
			titles[s.Program] = strings.Replace(titles[s.Program], "(model-transcribed)", "([model-transcribed]("+s.Manual+"))", 1)
		}
	}
	programs := map[string][]string{}
	for _, program := range slices.Sorted(maps.Keys(titles)) {
		programs[titles[program]] = append(programs[titles[program]], program)
	}
	var rows []string
	for title, names := range programs {
		rows = append(rows, "| "+strings.Join(names, ", ")+" | "+title+" |\n")
	}
	slices.Sort(rows)
	have := string(must(os.ReadFile(file)))
	intro, _, _ := strings.Cut(have, marker)
	want := intro + marker + "\n| Grammar | Checked against |\n|---|---|\n" + strings.Join(rows, "")
	if *update {
		must(0, os.WriteFile(file, []byte(want), 0o644))
	} else if diff := cmp.Diff(have, want); diff != "" {
		t.Errorf("%s is stale; run `go test ./test/grammars -update`:\n%s", file, diff)
	}
}
