// Package terminal runs a program on a pseudo-terminal, behind an emulator, so
// that a test can type and read what a person would.
package terminal

import (
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"

	"github.com/terminal-to-web/ttw/internal/testkit/harness"
)

// Keys, for [Terminal.Type].
const (
	Enter = "\r"
	Up    = "\x1b[A"
	Down  = "\x1b[B"
	CtrlC = "\x03"
	CtrlD = "\x04"
)

const columns, rows = 160, 40

// Terminal is a running program and its screen.
type Terminal struct {
	t      testing.TB
	pty    *os.File
	exited chan struct{}
	exit   error

	mu     sync.Mutex
	screen *vt.Emulator
	raw    strings.Builder
}

// Start runs a program as the user. It is killed when the test ends, and a failed test logs its screen.
func Start(t testing.TB, user *harness.User, program string, args ...string) *Terminal {
	t.Helper()
	cmd := user.Command(program, args...)
	cmd.Env = append(slices.Clip(cmd.Env), "TERM=xterm-256color")
	file, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: columns, Rows: rows})
	if err != nil {
		t.Fatal(err)
	}
	term := &Terminal{t: t, pty: file, exited: make(chan struct{}), screen: vt.NewEmulator(columns, rows)}
	go func() { _, _ = io.Copy(term, file) }()
	go func() { _, _ = io.Copy(file, term.screen) }() // the emulator's answers to queries
	go func() {
		term.exit = cmd.Wait()
		close(term.exited)
	}()
	t.Cleanup(func() {
		<-term.exited
		_ = file.Close()
		if t.Failed() {
			t.Logf("the terminal showed:\n%s", term.Text())
		}
	})
	return term
}

// Write draws the program's output.
func (term *Terminal) Write(output []byte) (int, error) {
	term.mu.Lock()
	defer term.mu.Unlock()
	term.raw.Write(output)
	return term.screen.Write(output)
}

// Text returns the scrollback and the screen.
func (term *Terminal) Text() string {
	term.mu.Lock()
	defer term.mu.Unlock()
	var text strings.Builder
	for _, line := range term.screen.Scrollback().Lines() {
		text.WriteString(line.String() + "\n")
	}
	return text.String() + term.screen.String()
}

// Raw returns all that the program has written, with its escape sequences.
func (term *Terminal) Raw() string {
	term.mu.Lock()
	defer term.mu.Unlock()
	return term.raw.String()
}

// Type sends keys.
func (term *Terminal) Type(keys string) {
	term.t.Helper()
	if _, err := term.pty.WriteString(keys); err != nil {
		term.t.Fatal(err)
	}
}

// Line types a line, and Enter.
func (term *Terminal) Line(text string) {
	term.t.Helper()
	term.Type(text + Enter)
}

// Await waits until the text is on the screen or in the scrollback.
func (term *Terminal) Await(text string) {
	term.t.Helper()
	harness.Eventually(term.t, "the terminal to show "+text, func() bool { return strings.Contains(term.Text(), text) })
}

// AwaitGone waits until the text is no longer shown.
func (term *Terminal) AwaitGone(text string) {
	term.t.Helper()
	harness.Eventually(term.t, "the terminal to stop showing "+text, func() bool { return !strings.Contains(term.Text(), text) })
}

// Wait waits for the program to end, and returns the error of its exit status.
func (term *Terminal) Wait() error {
	term.t.Helper()
	harness.Eventually(term.t, "the program to end", func() bool {
		select {
		case <-term.exited:
			return true
		default:
			return false
		}
	})
	return term.exit
}
