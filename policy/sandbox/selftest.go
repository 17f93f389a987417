//go:build linux || darwin

package sandbox

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/terminal-to-web/ttw/internal/atomicfile"
	"github.com/terminal-to-web/ttw/internal/disk"
	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/internal/launch"
)

// How long a result is believed. Whatever it says, a wrapper that cannot set up the sandbox runs nothing.
const (
	passHolds    = 24 * time.Hour
	failureHolds = 30 * time.Second
)

// result is the last self-test, in state/box.json.
type result struct {
	Version  int       `json:"version"`
	Programs string    `json:"programs"` // tells when one has been replaced
	Until    time.Time `json:"until"`
	Problem  string    `json:"fault,omitempty"`
}

var oneTest sync.Mutex

// Certain is [SelfTest], but goes by the last result while that holds.
func Certain(ctx context.Context, dir home.Dir, configured string) (program string, err error) {
	return test(ctx, dir, configured, true)
}

// SelfTest runs a probe through the wrapper, and returns the program that makes
// the sandbox, or else the cause and the fix. configured may name that program.
func SelfTest(ctx context.Context, dir home.Dir, configured string) (program string, err error) {
	return test(ctx, dir, configured, false)
}

func test(ctx context.Context, dir home.Dir, configured string, remembered bool) (string, error) {
	candidates := programs
	if configured != "" {
		candidates = []string{configured}
	}
	at := slices.IndexFunc(candidates, func(path string) bool { return filepath.IsAbs(path) && disk.Exists(path) })
	if at < 0 {
		return "", errors.New(missing)
	}
	wrapper, err := launch.Program("ttw-box")
	if err != nil {
		return "", err
	}
	program, file := candidates[at], dir.Path("state", "box.json")
	now := result{Version: 1, Programs: stamp(program) + stamp(wrapper)}

	oneTest.Lock()
	defer oneTest.Unlock()
	var last result
	if text, err := os.ReadFile(file); remembered && err == nil && json.Unmarshal(text, &last) == nil &&
		last.Programs == now.Programs && time.Now().Before(last.Until) {
		now = last
	} else {
		// A caller that gives up must not leave a failure behind for the next.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), startLimit)
		defer cancel()
		now.Until = time.Now().Add(passHolds)
		if err := trySandbox(ctx, dir, program, wrapper); err != nil {
			now.Problem, now.Until = err.Error(), time.Now().Add(failureHolds)
		}
		text, _ := json.Marshal(now)
		_ = atomicfile.Write(file, text, 0o600) // the next call then tests again
	}
	if now.Problem != "" {
		return "", fmt.Errorf("the sandbox failed its self-test: %s", now.Problem)
	}
	return program, nil
}

func stamp(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprintln(path, info.Size(), info.ModTime().UnixNano())
}

// targets are what the probe tries, all made for it.
type targets struct {
	Dir          string
	Open, Closed string // loopback addresses
	Socket       string
	PID          int
}

const probeSecret = "probe-7f3a9c51e2"

func trySandbox(ctx context.Context, dir home.Dir, program, wrapper string) error {
	sessions, err := dir.Make("run", "box")
	if err != nil {
		return err
	}
	made, err := os.MkdirTemp(sessions, "test")
	if err != nil {
		return err
	}
	defer os.RemoveAll(made) // which ends its supervisor
	short, err := os.MkdirTemp("/tmp", "ttw")
	if err != nil {
		return err
	}
	defer os.RemoveAll(short)
	if short, err = filepath.EvalSymlinks(short); err != nil {
		return err
	}
	t := targets{Dir: short, PID: os.Getpid(), Socket: short + "/socket"}
	var listeners []net.Listener
	for _, address := range [][2]string{{"tcp", "127.0.0.1:0"}, {"tcp", "127.0.0.1:0"}, {"unix", t.Socket}} {
		listener, err := new(net.ListenConfig).Listen(ctx, address[0], address[1])
		if err != nil {
			return err
		}
		defer listener.Close()
		listeners = append(listeners, listener)
	}
	t.Open, t.Closed = listeners[0].Addr().String(), listeners[1].Addr().String()
	plan := Plan{Program: program, Home: short, Limits: Limits{
		Write: []string{short + "/work"}, Protect: []string{short + "/work/protected"}, Hide: []string{short + "/hidden"},
		ClosedPorts: []int{listeners[1].Addr().(*net.TCPAddr).Port},
	}}
	text, _ := json.Marshal(t)
	command := []string{wrapper, "probe", string(text)}
	err = errors.Join(os.Mkdir(short+"/work", 0o700), os.WriteFile(short+"/hidden", []byte(probeSecret), 0o600), Session(made).Announce(Text(command), plan))
	if err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, wrapper, append([]string{"run", made}, command...)...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = short, []string{"PROBE_TOKEN=" + probeSecret, "GORACE=" + os.Getenv("GORACE")}, time.Second
	out, err := cmd.CombinedOutput()
	said, _, _ := strings.Cut(strings.TrimSpace(string(out)), ". Tell the user")
	said, _, _ = strings.Cut(said, "\nttw: the sandbox refused") // as it should
	switch _, cause, _ := strings.Cut(said, "could not be set up: "); {
	case err != nil:
		return errors.New(cmp.Or(cause, said, err.Error()))
	case !strings.HasPrefix(said, "held [masked"):
		return errors.New("it did not mask a secret")
	}
	return nil
}

// probe runs in the sandbox, and says what the sandbox got wrong.
func probe(arg string) (code int) {
	var t targets
	if json.Unmarshal([]byte(arg), &t) != nil {
		return 2
	}
	writes := func(name string) bool { return os.WriteFile(filepath.Join(t.Dir, name), nil, 0o600) == nil }
	reaches := func(network, address string) bool {
		conn, err := net.DialTimeout(network, address, startLimit)
		return err == nil && conn.Close() == nil
	}
	copies, _ := filepath.Glob("/proc/[0-9]*/root" + t.Dir + "/hidden") // the pattern is sound
	shows := func(path string) bool { text, _ := os.ReadFile(path); return string(text) == probeSecret }
	for problem, found := range map[string]bool{
		"refused a write in the workspace":    !writes("work/new"),
		"allowed a write outside":             writes("new"),
		"allowed a protected file to be made": writes("work/protected"),
		"showed a hidden file":                shows(t.Dir + "/hidden"),
		"refused loopback":                    !reaches("tcp", t.Open),
		"allowed a closed port":               reaches("tcp", t.Closed),
		"allowed another's Unix socket":       reaches("unix", t.Socket),
		"allowed a signal to another process": syscall.Kill(t.PID, syscall.SIGCONT) == nil,
		"opened another process's files":      slices.ContainsFunc(copies, shows),
	} {
		if found {
			fmt.Printf("it %s. ", problem)
			code = 1
		}
	}
	if code == 0 {
		fmt.Println("held", os.Getenv("PROBE_TOKEN"))
	}
	return code
}
