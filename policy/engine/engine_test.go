package engine

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/terminal-to-web/ttw/policy"
)

// fill gives every field a value, so that a new field of a new type cannot go unconverted.
func fill(v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		v.SetString("text")
	case reflect.Bool:
		v.SetBool(true)
	case reflect.Int:
		v.SetInt(7)
	case reflect.Interface:
		v.Set(reflect.ValueOf([]any{1.5, int64(2), nil, json.RawMessage(`{"a": true}`)}))
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem())
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fill(v.Index(0))
	case reflect.Map:
		item := reflect.New(v.Type().Elem()).Elem()
		fill(item)
		v.Set(reflect.MakeMap(v.Type()))
		v.SetMapIndex(reflect.ValueOf("key"), item)
	case reflect.Struct:
		for _, field := range v.Fields() {
			fill(field)
		}
	}
}

func TestInputIsWhatStockOPAWouldRead(t *testing.T) {
	var full struct {
		policy.Action
		Context policy.Context `json:"context"`
	}
	fill(reflect.ValueOf(&full).Elem())
	full.Context.Git.Branch = "main"
	sparse := full
	sparse.Action = policy.Action{Kind: policy.KindCommand, Argv: []string{}, Flags: map[string][]string{"-f": {}}}
	for _, input := range []any{full, sparse} {
		text, err := json.Marshal(input)
		if err != nil {
			t.Fatal(err)
		}
		action := reflect.ValueOf(input).Field(0).Interface().(policy.Action)
		if action.Context != nil {
			text = bytes.Replace(text, []byte(`"main"`), []byte(`"text"`), 1) // the action's own branch counts
		}
		if got := NewContext(full.Context).Input(action).term(); !got.Equal(ast.MustParseTerm(string(text))) {
			t.Errorf("got %v, want %s", got, text)
		}
	}
}

func findingsOf(ctx context.Context, t *testing.T, rules string) ([]Finding, error) {
	t.Helper()
	program, err := Compile(Files{"a.rego": []byte("package ttw\n" + rules)}, "dir")
	if err != nil {
		t.Fatal(err)
	}
	return program.Findings(ctx, NewContext(policy.Context{}).Input(policy.Action{Program: "x"}))
}

func TestAnAnswerIsKeptOnlyAcrossFactsThatTheLayerDoesNotRead(t *testing.T) {
	on := func(branch string) Input {
		return NewContext(policy.Context{Git: &policy.Git{Branch: branch}}).Input(policy.Action{Program: "x"})
	}
	for rules, reads := range map[string]bool{
		`r if input.context.preset == "read"`:                        false,
		`r if object.get(input, "program", "") == "x"`:               false,
		"r := true\nunused := input":                                 false,
		`r if input.context.git.branch == "main"`:                    true,
		`r if object.get(input.context, "git", {}).branch == "main"`: true,
		`r if object.get(input, ["context", "git"], 0) == 0`:         true,
		`r if { c := input.context; c.git }`:                         true,
		`r if { some name; input[name].git }`:                        true,
		`r if contains(json.marshal(input), "main")`:                 true,
		`r if $"on {input.context.git.branch}" == "on main"`:         true,
		"r := 1 if { input.op } else := f\nf := input.context.git":   true,
		"import input.context as c\nr if c.git":                      true,
		"import input as i\nr if i.context.git":                      true,
	} {
		program, err := Compile(Files{"a.rego": []byte("package ttw\n" + rules + "\nfindings contains 1 if r")}, "dir")
		if err != nil {
			t.Fatal(err)
		}
		if apart := program.keyOf(on("main")) != program.keyOf(on("topic")); apart != reads {
			t.Errorf("%s: two branches are kept apart: %v", rules, apart)
		}
	}
}

func TestBrokenRulesAreErrors(t *testing.T) {
	for rules, want := range map[string]string{
		`findings contains {"rule": "r", "verdict": "deny"} if to_number(input.program) > 0`: "dir/a.rego:2",
		`findings contains {"rule": "r", "verdict": "alow"}`:                                 "needs a rule and a verdict",
		`findings contains "no"`: "needs a rule and a verdict",
		`findings := true`:       "not a set",
		`other := 1`:             "undefined",
	} {
		if found, err := findingsOf(t.Context(), t, rules); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, %v; want %q", rules, found, err, want)
		}
	}
}

func TestEvaluationStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	_, err := findingsOf(ctx, t, `findings contains 1 if { n := numbers.range(1, 9999); some a in n; some b in n; some c in n; a + b + c < 0 }`)
	if !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func TestDownloadRefusesWhatIsTooLarge(t *testing.T) {
	var bomb bytes.Buffer
	zipper := gzip.NewWriter(&bomb)
	if _, err := zipper.Write(make([]byte, MaxSize+1)); err != nil || zipper.Close() != nil {
		t.Fatal(err)
	}
	for name, body := range map[string][]byte{"packed": make([]byte, MaxSize+1), "unpacked": bomb.Bytes()} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(body) }))
		_, _, err := Remote{URL: server.URL + "/bundle.tar.gz"}.Download(t.Context(), "")
		if server.Close(); !errors.Is(err, errTooLarge) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestNoOtherPackageImportsOPA(t *testing.T) {
	format := `{{range .Imports}}{{$.ImportPath}} {{.}}{{"\n"}}{{end}}`
	out, err := exec.CommandContext(t.Context(), "go", "list", "-f", format, "../../cmd/...", "../../internal/...", "../../policy/...", "../../runner/...").Output()
	if err != nil || !bytes.Contains(out, []byte("open-policy-agent")) {
		t.Fatalf("go list: %v", err)
	}
	for line := range strings.Lines(string(out)) {
		if strings.Contains(line, "open-policy-agent") && !strings.Contains(line, "/policy/engine ") {
			t.Errorf("%s", line)
		}
	}
}
