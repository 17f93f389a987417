package unblock

import (
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/terminal-to-web/ttw/internal/home"
)

func granted(t *testing.T) (home.Dir, Key) {
	t.Helper()
	dir, key := home.Dir(t.TempDir()), KeyOf("/p", "make deploy")
	if err := Offer(dir, Block{Key: key}); err != nil {
		t.Fatal(err)
	}
	block, err := Find(dir, " "+strings.ToLower(key.Code()))
	if err == nil {
		err = Grant(dir, block)
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir, key
}

func TestOnlyOneRacerSpendsAPass(t *testing.T) {
	dir, key := granted(t)
	var spent atomic.Int32
	var racers sync.WaitGroup
	for range 16 {
		racers.Go(func() {
			if Spend(dir, key) {
				spent.Add(1)
			}
		})
	}
	if racers.Wait(); spent.Load() != 1 {
		t.Errorf("spent %d times", spent.Load())
	}
}

func TestPassesAndCodesExpire(t *testing.T) {
	dir, key := granted(t)
	for path, age := range map[string]time.Duration{approvalFile(dir, key): Lifetime, blockFile(dir, key.Code()): codeLifetime} {
		if err := os.Chtimes(path, time.Time{}, time.Now().Add(-age-time.Second)); err != nil {
			t.Fatal(err)
		}
	}
	if Spend(dir, key) {
		t.Error("an old approval was spent")
	}
	for _, code := range []string{key.Code(), "../../xy", ""} {
		if _, err := Find(dir, code); err == nil {
			t.Errorf("found %q", code)
		}
	}
	if err := Prune(dir); err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(blockFile(dir, key.Code())); err == nil {
		t.Error("an old block was kept")
	}
}

func TestAPauseEndsByItself(t *testing.T) {
	dir, _ := granted(t)
	if err := os.WriteFile(pauseFile(dir), []byte(`{"version":1,"until":"2001-01-01T00:00:00Z"}`), 0o600); err != nil {
		t.Fatal(err)
	}
	if until := PausedUntil(dir); !until.IsZero() {
		t.Errorf("paused until %v", until)
	}
}
