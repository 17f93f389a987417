package daemon

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/internal/launch"
)

func listen(t *testing.T, service Service) *Listener {
	t.Helper()
	listener, err := service.Listen(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	return listener
}

func TestOneOwnerOnlySocketEvenInALongHome(t *testing.T) {
	service := Guard(home.Dir(filepath.Join(t.TempDir(), strings.Repeat("long ", 40))))
	listener := listen(t, service)
	conn, err := service.Dial(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	conn.Close()
	for _, path := range []string{service.Socket(), filepath.Dir(service.Socket())} {
		if info, err := os.Stat(path); err != nil || info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s is open to others: %v, %v", path, info, err)
		}
	}
	if _, err := service.Listen(t.Context()); !errors.Is(err, launch.ErrRunning) {
		t.Errorf("a second Listen gave %v", err)
	}
	listener.Close()
	if running, err := service.Stop(t.Context()); running || err != nil {
		t.Errorf("Stop after Close: %v, %v", running, err)
	}
	listen(t, service)
}

func TestWaitOutlastsWorkInFlight(t *testing.T) {
	service := Runner(home.Dir(t.TempDir()))
	listener := listen(t, service)
	done := listener.Busy()
	time.AfterFunc(time.Second, func() { os.Remove(service.Socket()) })
	if reason := listener.Wait(t.Context(), 0); reason != "its socket was removed" {
		t.Errorf("while busy, it left because: %s", reason)
	}
	done()
	listener.Close()
	if reason := listen(t, service).Wait(t.Context(), 0); reason != "idle" {
		t.Errorf("while idle, it left because: %s", reason)
	}
}
