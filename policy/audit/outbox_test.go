package audit

import (
	"errors"
	"testing"
	"time"

	"github.com/terminal-to-web/ttw/internal/home"
)

func TestARefusedFileHoldsUpNoOther(t *testing.T) {
	box := outbox{home.Dir(t.TempDir())}
	for i, id := range []string{"a", "refused", "b", "c"} {
		if err := box.keep(time.Unix(int64(i), 0), `{"version":1,"id":"`+id+`"}`+"\n"); err != nil {
			t.Fatal(err)
		}
	}
	var sent, stuck string
	for range 3 {
		stuck = box.drain(stuck, func(lines []Line) error {
			if lines[0].ID == "refused" {
				return errors.New("too large")
			}
			sent += lines[0].ID
			return nil
		})
	}
	if sent != "abc" || stuck == "" {
		t.Errorf("sent %q, stuck at %q", sent, stuck)
	}
}
