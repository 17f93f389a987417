package terminal

import "testing"

func TestIndentedTextCannotLeaveItsLines(t *testing.T) {
	want := "    a\\x1b[1A\\rb\n    é\\u202e\n"
	if got := Indented("a\x1b[1A\rb\r\né\u202e"); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
