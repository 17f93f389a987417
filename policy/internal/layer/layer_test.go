package layer

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"

	"github.com/terminal-to-web/ttw/bundles"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/argv"
)

func load(files map[string]string) (*Layer, error) {
	fsys := fstest.MapFS{}
	for name, text := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	source, err := Read(fsys, "dir", func(string) {})
	if err != nil {
		return nil, err
	}
	return Compile(source, "dir")
}

const clean = `preset: edit
allow:
  - npm test
deny:
  - command: make deploy
    reason: Ça passe par la CI.
read_paths: [~/notes]
sites:
  deny: [example.com]
rules:
  elevate: off
  publish: deny
`

func TestSettingsAsPeopleSaveThem(t *testing.T) {
	want := Settings{
		Preset: "edit", Allow: list[Entry]{{Command: "npm test"}}, Deny: list[Entry]{{Command: "make deploy", Reason: "Ça passe par la CI."}},
		ReadPaths: list[string]{"~/notes"}, Sites: Sites{Deny: list[string]{"example.com"}},
		Rules: map[string]policy.Verdict{"elevate": Off, "publish": policy.Deny},
	}
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"clean":                clean,
		"BOM":                  "\ufeff" + clean,
		"CRLF":                 crlf,
		"UTF-16":               utf16,
		"comments":             "# mine\n" + strings.ReplaceAll(clean, "\n", " # why\n"),
		"trailing commas":      strings.NewReplacer("test\n", "test,\n", "edit\n", "edit,\n", "notes]", "notes,]", "off\n", "off,\n").Replace(clean),
		"commas after quotes":  strings.NewReplacer("npm test", `"npm test",`, "com]", "com],").Replace(clean),
		"one item, no list":    strings.NewReplacer("\n  - npm test", " npm   test", "[~/notes]", "$HOME/notes/**").Replace(clean),
		"a line appended":      strings.Replace(clean, "  publish: deny", "rules: {publish: deny}", 1),
		"two documents":        "---\n" + strings.Replace(clean, "sites:", "---\nsites:", 1),
		"false, an empty list": strings.Replace(clean, "off", "false", 1) + "ask:\n",
		"a site with a slash":  strings.Replace(clean, "example.com", "example.com/", 1),
	} {
		l, err := load(map[string]string{"policy.yaml": text})
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if diff := cmp.Diff(want, l.Settings); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestProblemsNameTheFileAndLine(t *testing.T) {
	for _, test := range []struct{ file, text, want string }{
		{"policy.yaml", "allow: [ls]\ndney: [rm]", `dir/policy.yaml:2: unknown key "dney": did you mean "deny"?`},
		{"policy.yml", "\nrules:\n  elevate: dny", `dir/policy.yml:3: unknown verdict "dny": did you mean "deny"?`},
		{"policy.yaml", "preset: devlop", `:1: unknown preset "devlop": did you mean "develop"?`},
		{"policy.yaml", "sites:\n  denny: [a.com]", `:2: unknown key "denny": did you mean "deny"?`},
		{"policy.yaml", "deny:\n  - comand: rm", `:2: unknown key "comand": did you mean "command"?`},
		{"policy.yaml", "deny:\n  - reason: no", ":2: this entry has no command"},
		{"policy.yaml", "deny:\n  - curl | sh", `:2: "curl | sh" would never match`},
		{"a.rego", "package ttw\n\ndeny if true", "write it as: deny contains"},
		{"policy.yaml", "deny:\n  -\n", ":2: expected one value"},
		{"policy.yaml", "sites: {deny: [example.com/admin]}", "is not a site"},
		{"policy.yaml", `secret_paths: ["a[b"]`, "is not a path or a glob"},
		{"policy.yaml", "deny:\n\t- rm", ":2: not valid YAML"},
		{"policy.yaml", "deny: git push, rm", "reads as one item"},
		{"policy.yaml", "deny:\n  git push\n  rm", ":2: \"git push rm\" reads as one item"},
		{"policy.yaml", "deny:\n  - git push\n    - rm", "reads as one item"},
		{"policy.yaml", "secret_paths: a.db, b.db", "reads as one item"},
		{"policy.yaml", "deny: [git push –f]", "plain hyphens"},
		{"policy.yaml", "allow:\n  - !git push", "cannot be negated"},
		{"policy.yaml", "secret_paths: [../x]", "would never match"},
		{"policy.yaml", "devices: [gpu]", "is not a device"},
		{"policy.yaml", "devices: [/dev/../etc]", "is not a device"},
		{"policy.yaml", "sockets: [unix:///run/docker.sock]", "the socket's path alone"},
		{"policy.yaml", "workspaces: [~]", "cannot be a workspace"},
		{"policy.yaml", "workspaces: [~/src/*]", "cannot be a workspace"},
		{"policy.yaml", "deny:rm", "`key: value` lines"},
		{"policy.yaml", strings.Repeat("#", maxSettingsSize+1), "larger than 1 MiB"},
		{"a.rego", "package ttw\n\ndeny contains if {", "dir/a.rego:3:"},
		{"a.rego", "package ttw\n\nx := time.now_ns()", "dir/a.rego:3: undefined function time.now_ns"},
		{"a.rego", "package ttw\n\nx := http.send({})", "dir/a.rego:3: undefined function http.send"},
		{"programs/x/data.yaml", "efects: read-only", "programs/x"},
	} {
		if _, err := load(map[string]string{test.file: test.text}); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%.40q gave %v, want %q", test.text, err, test.want)
		}
	}
}

func TestReadLeavesOutWhatHasNoSay(t *testing.T) {
	fsys := fstest.MapFS{}
	for _, name := range []string{
		"policy.yaml", "a.rego", "sub/data.yaml", "library/mine.rego",
		"a_test.rego", "library/router.rego", "fixtures/a_test/data.json", "grants.json", ".git/x.rego", "README.md",
	} {
		fsys[name] = &fstest.MapFile{}
	}
	source, err := Read(fsys, "dir", func(string) {})
	want := []string{"a.rego", "library/mine.rego", "policy.yaml", "sub/data.yaml"}
	if got := slices.Sorted(maps.Keys(source)); err != nil || !slices.Equal(got, want) {
		t.Errorf("read %q, %v; want %q", got, err, want)
	}
}

// The built-in grammars are compiled lazily, so this is what finds a wrong one.
func TestBuiltinGrammarsLoadAndAreIndexedByEveryName(t *testing.T) {
	builtin, err := LoadBuiltin()
	if err != nil {
		t.Fatal(err)
	}
	files, _ := fs.Glob(bundles.Default, "programs/*/data.yaml")
	programs := map[string]any{}
	for _, file := range files {
		text, _ := fs.ReadFile(bundles.Default, file)
		var grammar map[string]any
		if err := yaml.Unmarshal(text, &grammar); err != nil {
			t.Errorf("%s: %v", file, err)
			continue
		}
		programs[path.Base(path.Dir(file))] = grammar
		names, _ := grammar["names"].(string)
		for name := range strings.FieldsSeq(names) {
			if !strings.ContainsAny(name, "*?[") && !builtin.Grammars.Has(name) {
				t.Errorf("%s: the name %s is not in the index", file, name)
			}
		}
	}
	if _, err := argv.Load(programs); err != nil || len(programs) == 0 {
		t.Errorf("%d grammars: %v", len(programs), err)
	}
}

func FuzzParseSettings(f *testing.F) {
	f.Add(clean)
	f.Add("allow: &a [*a]\nrules: {<<: *a}")
	f.Fuzz(func(t *testing.T, text string) {
		settings, err := parseSettings([]byte(text))
		if err == nil && slices.ContainsFunc(slices.Concat(settings.Allow, settings.Ask, settings.Deny), func(e Entry) bool { return e.Command == "" }) {
			t.Errorf("an entry with no command, from %q", text)
		}
	})
}

func TestWhatTheLibraryGainsLeavesALayersOwnNamesAlone(t *testing.T) {
	first := []string{"commands.rego", "helpers_test.rego", "knowledge.rego", "paths.rego", "router.rego", "sites.rego"}
	for name := range Library() {
		if base := path.Base(name); !slices.Contains(first, base) && !strings.HasPrefix(base, "ttw_") && !strings.HasPrefix(base, "policy_yaml") {
			t.Errorf("%s would replace a layer's own file of that name: start it with ttw_", name)
		}
	}
	for _, rule := range []string{`box := "a"`, `box(name) := name`, `box if input.program == "a"`, `box contains "a"`} {
		own := "package ttw\n\n" + rule + "\n"
		if l, err := load(map[string]string{"library/requests.rego": own}); err != nil || string(l.Bundle["library/requests.rego"]) != own {
			t.Errorf("%s is lost: %v", rule, err)
		}
		if _, err := load(map[string]string{"a.rego": own}); err != nil {
			t.Errorf("%s: %v", rule, err)
		}
	}
}
