// Package unblock stores the two ways in which a person lets a blocked call
// through without editing policy: a one-time approval for one call, and a pause.
package unblock

import (
	"crypto/sha256"
	"encoding/base32"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/terminal-to-web/ttw/internal/home"
)

const (
	// Lifetime is how long a one-time approval waits for its call.
	Lifetime = 10 * time.Minute

	codeLifetime = time.Hour
	codeLength   = 8
	format       = 1
)

// Crockford's alphabet has no letters that look like digits.
var alphabet = base32.NewEncoding("0123456789ABCDEFGHJKMNPQRSTVWXYZ").WithPadding(base32.NoPadding)

// Key names one exact call in one folder.
type Key string

// KeyOf returns the key of a call, given all that makes it that call as plain data.
func KeyOf(call ...any) Key {
	digest := sha256.New()
	_ = json.NewEncoder(digest).Encode(call) // plain data, into a hash
	return Key(alphabet.EncodeToString(digest.Sum(nil)))
}

// Code is the short form that a person types. The approval is for the whole key.
func (k Key) Code() string { return string(k[:codeLength]) }

// Block is a call that was blocked, as it is shown to the person who may approve it.
type Block struct {
	Version  int      `json:"version"`
	Key      Key      `json:"key"`
	Call     string   `json:"call"` // with secrets masked
	Cwd      string   `json:"cwd"`
	Reasons  []string `json:"reasons"`
	Decision string   `json:"decision"`
	Session  string   `json:"session,omitempty"`
	Tool     string   `json:"tool,omitempty"`
}

func blockFile(dir home.Dir, code string) string { return dir.Path("run", "passes", code+".json") }

func approvalFile(dir home.Dir, key Key) string {
	return dir.Path("run", "passes", string(key)+".pass")
}

// Offer keeps a block for an hour, so that its code can be looked up.
func Offer(dir home.Dir, block Block) error {
	block.Version = format
	data, err := json.Marshal(block)
	if err != nil {
		return err
	}
	if _, err := dir.Make("run", "passes"); err != nil {
		return err
	}
	// Not atomicfile: a decision should not wait for the disk, and a lost offer loosens nothing.
	return os.WriteFile(blockFile(dir, block.Key.Code()), data, 0o600)
}

// Find returns the block that a code stands for.
func Find(dir home.Dir, code string) (Block, error) {
	code = strings.NewReplacer("O", "0", "I", "1", "L", "1").Replace(strings.ToUpper(strings.TrimSpace(code)))
	if _, err := alphabet.DecodeString(code); err != nil || len(code) != codeLength || !fresh(blockFile(dir, code), codeLifetime) {
		return Block{}, fmt.Errorf("no call was blocked with the code %q in the last hour: have the agent try again, and use the code that it is given", code)
	}
	var block Block
	data, err := os.ReadFile(blockFile(dir, code))
	if err == nil {
		err = json.Unmarshal(data, &block)
	}
	return block, err
}

// Offered returns the block of a decision, if a one-time approval can lift it.
func Offered(dir home.Dir, decision string) (Block, bool) {
	entries, _ := os.ReadDir(dir.Path("run", "passes")) // there may be none yet
	for _, entry := range entries {
		if block, err := Find(dir, strings.TrimSuffix(entry.Name(), ".json")); err == nil && block.Decision == decision {
			return block, true
		}
	}
	return Block{}, false
}

// Grant leaves a one-time approval for the blocked call.
func Grant(dir home.Dir, block Block) error {
	return os.WriteFile(approvalFile(dir, block.Key), fmt.Appendln(nil, format), 0o600)
}

// Held reports whether a one-time approval is waiting for the call.
func Held(dir home.Dir, key Key) bool { return fresh(approvalFile(dir, key), Lifetime) }

// Spend uses the call's one-time approval, if it has one. Of racing callers, only one can remove the file.
func Spend(dir home.Dir, key Key) bool {
	return Held(dir, key) && os.Remove(approvalFile(dir, key)) == nil
}

// Prune removes the blocks and approvals that have expired.
func Prune(dir home.Dir) error {
	entries, err := os.ReadDir(dir.Path("run", "passes"))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, entry := range entries {
		if path := dir.Path("run", "passes", entry.Name()); !fresh(path, codeLifetime) {
			err = errors.Join(err, os.RemoveAll(path))
		}
	}
	return err
}

func fresh(path string, lifetime time.Duration) bool {
	info, err := os.Stat(path)
	return err == nil && time.Since(info.ModTime()).Abs() < lifetime
}
