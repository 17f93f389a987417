package registries

import (
	"encoding/base64"
	"net/http"
	"strconv"
	"strings"
)

// Authorize gives a download from a registry the token whose placeholder it carries.
// From any other request it takes the placeholder away, and reports that.
func (s Settings) Authorize(request *http.Request) (withheld bool) {
	for _, header := range s.headers {
		t, filled := s.fill(request.Header.Get(header))
		switch {
		case t == nil:
		case t.registry != nil && same(t.registry, request.URL) && isDownload(request):
			request.Header.Set(header, filled)
		default:
			request.Header.Del(header)
			withheld = true
		}
	}
	return withheld
}

// isDownload is false for a GET that asks a server to take it for another method, too.
func isDownload(request *http.Request) bool {
	for name := range request.Header {
		if name == "Upgrade" || strings.Contains(name, "-Method") {
			return false
		}
	}
	return (request.Method == http.MethodGet || request.Method == http.MethodHead) && request.ContentLength == 0 && !request.URL.Query().Has("_method")
}

// fill finds the placeholder in a header's value, and returns the value with its token.
func (s Settings) fill(value string) (*token, string) {
	at := strings.LastIndexByte(value, ' ') + 1
	scheme, credentials := value[:at], value[at:]
	isBasic := strings.EqualFold(scheme, "Basic ")
	encode := func(login string) string { return scheme + base64.StdEncoding.EncodeToString([]byte(login)) }
	if t := s.token(credentials); t != nil {
		if isBasic && strings.Contains(t.value, ":") { // Yarn would have encoded it
			return t, encode(t.value)
		}
		return t, scheme + t.value
	}
	login, err := base64.StdEncoding.DecodeString(credentials)
	if !isBasic || err != nil {
		return nil, value
	}
	user, password, _ := strings.Cut(string(login), ":")
	if t := s.token(password); t != nil {
		return t, encode(user + ":" + t.value)
	}
	if t := s.token(user); t != nil && password == "" {
		return t, encode(t.value + ":")
	}
	return nil, value
}

func (s Settings) token(text string) *token {
	digits, ok := strings.CutPrefix(text, placeholder)
	number, err := strconv.Atoi(digits)
	if !ok || err != nil || number < 1 || number > len(s.tokens) {
		return nil
	}
	return &s.tokens[number-1]
}
