package policy

import "testing"

func TestOrderOfVerdicts(t *testing.T) {
	order := []Verdict{Allow, Defer, Ask, Deny}
	for i, a := range order {
		for j, b := range order {
			if a.Stricter(b) != (i > j) {
				t.Errorf("%s.Stricter(%s) = %v", a, b, a.Stricter(b))
			}
		}
	}
	if !Verdict("").Stricter(Ask) {
		t.Error("the zero verdict must count as deny")
	}
}

func TestParseMode(t *testing.T) {
	for name, want := range map[string]Mode{"": "", "restricted": Restricted, "YOLO": FullAuto, "automode": FullAuto} {
		if got, err := ParseMode(name); got != want || err != nil {
			t.Errorf("ParseMode(%q) = %q, %v", name, got, err)
		}
	}
	if _, err := ParseMode("bypassPermissions"); err == nil {
		t.Error("an agent's own mode was accepted")
	}
}
