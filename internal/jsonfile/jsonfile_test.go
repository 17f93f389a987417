package jsonfile

import (
	"strings"
	"testing"
)

func parse(t *testing.T, text string) *Document {
	t.Helper()
	doc, err := Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func TestSetKeepsTheRest(t *testing.T) {
	for name, c := range map[string][2]string{
		"blank":         {"", "{\n  \"a\": {\n    \"b\": \"<&>\"\n  }\n}\n"},
		"only comments": {"// mine", "// mine\n{\n  \"a\": {\n    \"b\": \"<&>\"\n  }\n}\n"},
		"existing key":  {`{"z": 1, "a": {"b": /* why */ 2}} // end`, `{"z": 1, "a": {"b": /* why */ "<&>"}} // end`},
		"CRLF, tabs, a comment and a trailing comma": {
			"{\r\n\t\"a\": {\r\n\t\t\"z\": 1, // one\r\n\t},\r\n}",
			"{\r\n\t\"a\": {\r\n\t\t\"z\": 1, // one\r\n\t\t\"b\": \"<&>\",\r\n\t},\r\n}",
		},
	} {
		doc := parse(t, c[0])
		if err := doc.Set("<&>", "a", "b"); err != nil || string(doc.Bytes()) != c[1] {
			t.Errorf("%s: got %q, %v; want %q", name, doc.Bytes(), err, c[1])
		}
	}
}

func TestRemoveUndoesAppend(t *testing.T) {
	for _, text := range []string{"{\n  \"list\": []\n}\n", "{\n  \"list\": [\n    0 // zero\n  ]\n}\n", "{\n  \"list\": [\n    0,\n  ],\n}"} {
		doc := parse(t, text)
		var list []int
		if err := doc.Append(7, "list"); err != nil {
			t.Fatal(err)
		}
		if _, err := doc.Get(&list, "list"); err != nil || list[len(list)-1] != 7 {
			t.Fatalf("after Append: %v, %v", list, err)
		}
		doc.Remove("list", map[int]string{1: "0", 2: "1"}[len(list)])
		if got := string(doc.Bytes()); got != text {
			t.Errorf("got %q, want %q", got, text)
		}
	}
}

func TestProblemsNameTheLine(t *testing.T) {
	if _, err := Parse([]byte("{\n\"a\": }")); err == nil || !strings.Contains(err.Error(), "line 2") {
		t.Errorf("bad JSON: %v", err)
	}
	if _, err := Parse([]byte("[]")); err == nil {
		t.Error("a list passed for an object")
	}
	if err := parse(t, "{\n\"a\": 1}").Set(1, "a", "b"); err == nil || !strings.Contains(err.Error(), "line 2: a must be an object") {
		t.Errorf("setting inside a number: %v", err)
	}
}
