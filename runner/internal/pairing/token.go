package pairing

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/terminal-to-web/ttw/internal/atomicfile"
	"github.com/terminal-to-web/ttw/internal/home"
)

const tokenFormat = 1

type tokenFile struct {
	Format int    `json:"format"`
	Token  string `json:"token"`
}

// tokenPath is in run/, which the guard keeps every agent out of.
func tokenPath(dir home.Dir) string { return dir.Path("run", "pairing.json") }

// Revoke voids the token. The next [Listen] makes a new one.
func Revoke(dir home.Dir) error {
	if err := os.Remove(tokenPath(dir)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// loadToken returns the stored token, and makes one if there is none.
func loadToken(dir home.Dir) (string, error) {
	data, err := os.ReadFile(tokenPath(dir))
	if errors.Is(err, fs.ErrNotExist) {
		if data, err = json.Marshal(tokenFile{Format: tokenFormat, Token: rand.Text()}); err == nil {
			err = atomicfile.Write(tokenPath(dir), data, 0o600)
		}
	}
	if err != nil {
		return "", err
	}
	var stored tokenFile
	if json.Unmarshal(data, &stored) != nil || stored.Format != tokenFormat || len(stored.Token) != len(rand.Text()) {
		return "", fmt.Errorf("%s holds no pairing token: run `runner pair --revoke`, then pair again", tokenPath(dir))
	}
	return stored.Token, nil
}

// prove shows knowledge of the token without giving it away.
func prove(token string, words ...string) string {
	mac := hmac.New(sha256.New, []byte(token))
	mac.Write([]byte(strings.Join(words, ":")))
	return hex.EncodeToString(mac.Sum(nil))
}

func proves(proof, token string, words ...string) bool {
	return hmac.Equal([]byte(proof), []byte(prove(token, words...)))
}
