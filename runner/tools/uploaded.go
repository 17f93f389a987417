package tools

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/terminal-to-web/ttw/runner/browser"
)

// uploaded holds the files of the last action's upload, until the requests that take them to their site have come.
type uploaded struct {
	mu     sync.Mutex
	origin string
	files  []browser.File
}

func (u *uploaded) add(origin string, files []browser.File) {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.origin, u.files = origin, append(u.files, files...)
}

func (u *uploaded) forget() {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.files = nil
}

// take reports whether a request carries some of the files to the site that was given them. Each file covers one request.
func (u *uploaded) take(send browser.Send) bool {
	u.mu.Lock()
	defer u.mu.Unlock()
	if send.Method != http.MethodPost && send.Method != http.MethodPut || domainOf(send.URL) != domainOf(u.origin) {
		return false
	}
	before := len(u.files)
	if send.Incomplete && len(send.Body) == 0 && before > 0 { // the body is a file, and nothing else
		u.files = u.files[1:]
		return true
	}
	u.files = slices.DeleteFunc(u.files, func(file browser.File) bool { return carriesFile(send, file) })
	return len(u.files) < before
}

func carriesFile(send browser.Send, file browser.File) bool {
	has := func(part string) bool { return bytes.Contains(send.Body, []byte(part)) }
	if strings.HasPrefix(send.Headers.Get("Content-Type"), "multipart/") {
		return has(`filename="` + file.Name + `"`)
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(string(file.Data)) // a string cannot fail
	inJSON := has(strings.TrimSpace(text.String())) || has(base64.StdEncoding.EncodeToString(file.Data)+`"`)
	return len(file.Data) > 0 && (bytes.Equal(send.Body, file.Data) || inJSON)
}
