package home

import "testing"

func TestFind(t *testing.T) {
	t.Setenv("HOME", "/home/ada")
	for _, c := range []struct{ flag, variable, want string }{
		{"", "", "/home/ada/.ttw"},
		{"", "/srv/a", "/srv/a"},
		{"/srv/b/", "/srv/a", "/srv/b"},
		{"~/b", "", "/home/ada/b"},
		{"", "~/a", "/home/ada/a"},
	} {
		t.Setenv("TTW_HOME", c.variable)
		if got, err := Find(c.flag); err != nil || string(got) != c.want {
			t.Errorf("%+v: got %s, %v", c, got, err)
		}
	}
}
