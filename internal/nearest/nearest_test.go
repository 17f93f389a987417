package nearest

import "testing"

func TestUnknown(t *testing.T) {
	const listed = " (one of allow, defer, ask, deny)"
	for word, want := range map[string]string{
		"dney":   `unknown verdict "dney": did you mean "deny"?`,
		"denied": `unknown verdict "denied": did you mean "deny"?`,
		"ASK":    `unknown verdict "ASK": did you mean "ask"?`,
		"forbid": `unknown verdict "forbid"`,
		"":       `unknown verdict ""`,
	} {
		if got := Unknown("verdict", word, []string{"allow", "defer", "ask", "deny"}).Error(); got != want+listed {
			t.Errorf("got %s, want %s", got, want+listed)
		}
	}
}
