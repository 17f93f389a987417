package launch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"time"

	"github.com/gofrs/flock"
)

// ErrRunning means that another process already serves this home.
var ErrRunning = errors.New("already running")

// Claim makes this process the one that serves, until it closes the claim, or returns [ErrRunning].
func (s Service) Claim(ctx context.Context) (io.Closer, error) {
	if _, err := s.home.Make("run"); err != nil {
		return nil, err
	}
	lock := flock.New(s.file(".lock"))
	// The lock's holder may be on its way out, or a client that is only looking.
	wait, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	if _, err := lock.TryLockContext(wait, poll); errors.Is(err, context.DeadlineExceeded) {
		return nil, fmt.Errorf("%s is %w for %s: `%[1]s stop` ends it", s.program, ErrRunning, s.home)
	} else if err != nil {
		return nil, err
	}
	if err := os.WriteFile(s.file(".pid"), []byte(strconv.Itoa(os.Getpid())+"\n"), 0o600); err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	return lock, nil
}
