package harness

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

// ResidentKB returns how much memory a process holds, as Linux counts it.
func ResidentKB(t testing.TB, pid int) (kB int) {
	t.Helper()
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if err != nil {
		t.Fatal(err)
	}
	_, rest, _ := strings.Cut(string(status), "VmRSS:")
	if _, err := fmt.Sscan(rest, &kB); err != nil {
		t.Fatal(err)
	}
	return kB
}
