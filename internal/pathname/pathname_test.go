//go:build unix

package pathname

import "testing"

func TestResolve(t *testing.T) {
	for path, want := range map[string]string{
		"~/a/": "/home/me/a", "~/": "/home/me", "/srv//a": "/srv/a", "a": "/app/a", "../a": "/a", "~a": "/app/~a", "a/~/b": "/app/a/~/b",
	} {
		if got := Resolve("/home/me", "/app", path); got != want {
			t.Errorf("%s: got %s, want %s", path, got, want)
		}
	}
}

func TestANameThatOnlyStartsAlikeIsElsewhere(t *testing.T) {
	for path, within := range map[string]bool{"/home/me/a": true, "/home/me": true, "/home/me-too/a": false, "/home": false} {
		if Within(path, "/home/me") != within || Within(path, "/home/me/") != within || !Within(path, "/") {
			t.Errorf("%s: want within %t", path, within)
		}
		if got := Expand("/home/me", Shorten("/home/me", path)); got != path {
			t.Errorf("%s came back as %s", path, got)
		}
	}
}
