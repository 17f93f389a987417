package watch

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestValueFollowsItsFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	var value Value[string]
	loads := 0
	get := func() string {
		return value.Get(func(_ string, see func(string)) string {
			loads++
			see(path)
			text, _ := os.ReadFile(path)
			return string(text)
		})
	}
	write := func(text string, modified time.Time) {
		t.Helper()
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if err := os.Chtimes(path, modified, modified); err != nil {
			t.Fatal(err)
		}
	}
	get()
	write("one", time.Now().Add(-time.Hour))
	if first, second := get(), get(); first != "one" || second != "one" || loads != 2 {
		t.Errorf("got %q and %q in %d loads, want a new file read once", first, second, loads)
	}

	// Two edits within one tick of the file system's clock look alike.
	tick := time.Now().Add(coarse / 2)
	write("two", tick)
	if got := get(); got != "two" {
		t.Errorf("got %q after an edit", got)
	}
	write("six", tick)
	value.loaded = value.loaded.Add(-2 * recheck)
	if got := get(); got != "six" {
		t.Errorf("got %q after an edit that kept the size and time", got)
	}

	if err := os.Remove(path); err != nil || get() != "" {
		t.Errorf("got %q, %v after a removal", get(), err)
	}
}

func TestAFileThatChangesWhileItIsReadIsReadAgain(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	got := new(Value[string]).Get(func(_ string, see func(string)) string {
		see(path)
		text, err := os.ReadFile(path)
		if err != nil {
			_ = os.WriteFile(path, []byte("whole"), 0o600)
		}
		return string(text)
	})
	if got != "whole" {
		t.Errorf("got %q", got)
	}
}
