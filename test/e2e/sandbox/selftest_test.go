//go:build linux || darwin

package sandbox_test

import (
	"strings"
	"testing"
)

func TestSelfTest(t *testing.T) {
	s := newSession(t)
	contains(t, s.bare("ttw-guard status"), "preset   contained")
	if got := s.script("echo new >made; echo lost >~/thesis.txt; cat ~/.aws/credentials api/.env"); strings.Contains(got, key) || strings.Contains(got, password) {
		t.Errorf("a secret was shown: %s", got)
	}
	equal(t, s.Read("made")+s.Read("~/thesis.txt"), "new\nyears\n")
}
