package secrets

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

// The manual gives both counts, so a change for the better or the worse has to show there.
func TestTheRatesAreThoseInTheManual(t *testing.T) {
	count := func(file string, wrong func(text, got string) bool) string {
		all, err := os.ReadFile("testdata/" + file)
		if err != nil {
			t.Fatal(err)
		}
		var total, failed int
		for line := range strings.Lines(string(all)) {
			if line = strings.ReplaceAll(strings.TrimSpace(line), `\n`, "\n"); line[0] == '#' {
				continue
			}
			total++
			got := Text(strings.NewReplacer("«", "", "»", "").Replace(line))
			if wrong(line, got) {
				failed++
				t.Logf("%s: %s", file, got)
			}
			if again := Text(got); again != got {
				t.Errorf("masking %q again gives %q", got, again)
			}
		}
		return fmt.Sprintf("%d of %d", failed, total)
	}
	leaked := count("secret.txt", func(text, got string) bool {
		for _, part := range strings.Split(text, "«")[1:] {
			if secret, _, _ := strings.Cut(part, "»"); strings.Contains(got, secret[len(secret)/2:]) || strings.Contains(got, secret[:(len(secret)+1)/2]+Marker) {
				return true
			}
		}
		return false
	})
	hidden := count("readable.txt", func(text, got string) bool { return got != text })
	manual, err := os.ReadFile("../../docs/secrets.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{leaked + " secrets", hidden + " harmless"} {
		if !strings.Contains(strings.Join(strings.Fields(string(manual)), " "), " "+want) {
			t.Errorf("docs/secrets.md does not say %q", want)
		}
	}
}
