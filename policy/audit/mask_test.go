package audit

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/secrets"
)

func stored(t *testing.T, r Record) string {
	t.Helper()
	text, err := json.Marshal(mask(r))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

var heredocs = map[string]string{
	"cat > a <<EOF\none $x\ntwo\nEOF\nmake":                  "cat > a <<EOF\n_\nEOF\nmake",
	"cat <<-'E F' | tee a\n\tone\n\tE F\n":                   "cat <<-'E F' | tee a\n_\n\tE F\n",
	"a <<A; b <<B\n1\nA\n2\nB":                               "a <<A; b <<B\n_\nA\n_\nB",
	"cat > a <<EOF\n$(date)\nEOF":                            "cat > a <<EOF\n_\nEOF",
	"git commit -m \"$(cat <<'EOF'\nwhy\nEOF\n)\" && make":   "git commit -m \"$(cat <<'EOF'\n_\nEOF\n)\" && make",
	"sh -c 'cat > a <<EOF\none\nEOF'; make":                  "sh -c 'cat > a <<EOF\n_\nEOF'; make",
	"cat > a <<EOF\nnever closed":                            "cat > a <<EOF\n_",
	"cat > a <<1\none\n1\nif":                                "cat > a <<1\n_\n1\nif",
	"cat > a <<EOF\nEOF\nmake":                               "cat > a <<EOF\nEOF\nmake",
	"grep '<<EOF' a\nmake\necho $((a << b))\ncat <<<x\nmake": "grep '<<EOF' a\nmake\necho $((a << b))\ncat <<<x\nmake",
}

func TestHeredocBodiesAreLeftOut(t *testing.T) {
	for text, want := range heredocs {
		if got := strings.ReplaceAll(secrets.DropHeredocs(text), secrets.LeftOut, "_"); got != want {
			t.Errorf("%q gave %q", text, got)
		}
	}
}

func FuzzDropHeredocs(f *testing.F) {
	for text := range heredocs {
		f.Add(text)
	}
	for text := range printed {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		mask(Record{Command: text})
		first, _, _ := strings.Cut(text, "\n")
		if got := secrets.DropHeredocs(text); !strings.HasPrefix(got, first) {
			t.Errorf("%q lost its first line: %q", text, got)
		}
	})
}

var printed = map[string]string{
	`echo a "b c" > f; echo d`:                   `echo _ > f; echo d`,
	`echo a >> f b`:                              `echo _ >> f _`,
	`{ echo a; printf %s b; } > f`:               `{ echo _; printf _; } > f`,
	`echo a | sudo tee -a f >/dev/null`:          `echo _ | sudo tee -a f >/dev/null`,
	`echo a | base64 -d > f`:                     `echo _ | base64 -d > f`,
	`echo a | docker login --password-stdin`:     `echo _ | docker login --password-stdin`,
	`cat <<< 'a b' > f`:                          `cat <<< _ > f`,
	`apply_patch '*** Begin Patch'`:              `apply_patch _`,
	`sh -c 'echo a > f'; sh -c "echo $b > f"`:    `sh -c 'echo _ > f'; sh -c "echo _ > f"`,
	`echo a >&2; echo b >/dev/null 2>f; ls > f`:  `echo a >&2; echo b >/dev/null 2>f; ls > f`,
	`echo a | base64 -d | sh; grep x <<< "echo"`: `echo a | base64 -d | sh; grep x <<< "echo"`,
}

func TestWordsThatGoIntoAFileAreLeftOut(t *testing.T) {
	for text, want := range printed {
		if got := strings.ReplaceAll(mask(Record{Command: text}).Command, secrets.LeftOut, "_"); got != want {
			t.Errorf("%q gave %q", text, got)
		}
	}
	for _, word := range []string{"contents", strings.Repeat("contents", secrets.MaxParsed)} {
		text := "echo " + word
		r := Record{Command: text + " > f", Actions: []policy.Action{
			{Program: "echo", Argv: []string{"echo", word}, Operands: []string{word}, Position: &policy.Position{End: len(text)}},
			{Program: "sh", Argv: []string{"sh", "-c", "echo contents > f"}},
		}}
		if got := stored(t, r); strings.Contains(got, "contents") || r.Actions[0].Argv[1] != word {
			t.Errorf("stored %.300s", got)
		}
	}
}

func TestASecretIsFollowedToWhereItHasNoName(t *testing.T) {
	for name, r := range map[string]Record{
		"variable": {Command: `API_TOKEN=hunter22; run "$API_TOKEN"`, Actions: []policy.Action{
			{Assignments: map[string]string{"API_TOKEN": "hunter22"}},
			{Argv: []string{"run", "hunter22"}, Operands: []string{"hunter22"}, URL: "https://a.test/hunter22"},
		}},
		"option": {Command: "run --password 'x hunter22'", Findings: []policy.Finding{{Reason: "about x hunter22"}}, Actions: []policy.Action{
			{Argv: []string{"run", "--password", "x hunter22"}, Operands: []string{"x hunter22"}},
		}},
		"short option": {Command: "run -p hunter22", Actions: []policy.Action{
			{Argv: []string{"run", "-p", "hunter22"}, Flags: map[string][]string{"--password": {"hunter22"}}},
		}},
		"document": {Command: "echo \"$(cat <<EOF\nhunter22\nEOF\n)\" > a", Actions: []policy.Action{{Argv: []string{"echo", "hunter22"}}}},
	} {
		before, _ := json.Marshal(r)
		if got := stored(t, r); strings.Contains(got, "hunter22") {
			t.Errorf("%s: %s", name, got)
		}
		if after, _ := json.Marshal(r); string(before) != string(after) {
			t.Errorf("%s: the caller's values became %s", name, after)
		}
	}
}

// A field that is added to Action fails here until it is masked, or listed as holding no free text.
func TestEveryFieldOfAnActionIsMasked(t *testing.T) {
	fixed := strings.Fields("Kind Unknown Subcommand Effects Wrappers Language Op Cause Scheme Method Act Origin Tool Server Host Variables Unsaved RequestType GraphQL Dialog Answer")
	const secret = "API_TOKEN=hunter22"
	for _, field := range reflect.VisibleFields(reflect.TypeFor[policy.Action]()) {
		var action policy.Action
		for _, value := range []any{secret, []string{secret}, map[string]string{"a": secret}, map[string][]string{"a": {secret}}} {
			if reflect.TypeOf(value) == field.Type && !slices.Contains(fixed, field.Name) {
				reflect.ValueOf(&action).Elem().FieldByIndex(field.Index).Set(reflect.ValueOf(value))
			}
		}
		if strings.Contains(stored(t, Record{Actions: []policy.Action{action}}), "hunter22") {
			t.Errorf("%s is stored as it is", field.Name)
		}
	}
}

func TestLongTextIsCut(t *testing.T) {
	if got := stored(t, Record{Command: strings.Repeat("é", maxStored)}); len(got) > maxStored+200 || !strings.Contains(got, "65536 more bytes") {
		t.Errorf("%d bytes, ending in %s", len(got), got[len(got)-60:])
	}
}
