package secrets

import "strings"

var (
	credentialHeaders = setOf("authorization proxy-authorization cookie set-cookie")
	cookieAttributes  = setOf("path domain expires max-age samesite priority")
)

func isCredentialHeader(name string) bool { return credentialHeaders[strings.ToLower(name)] }

// headerValue finds the secrets in the value of an authorization or cookie
// header, which starts at offset in its text. It reports false for other headers.
func headerValue(name, value string, offset int) (spans []span, ok bool) {
	if !isCredentialHeader(name) {
		return nil, false
	}
	add := func(start, end int) {
		if !harmless(value[start:end]) {
			spans = append(spans, span{offset + start, offset + end})
		}
	}
	name = strings.ToLower(name)
	if strings.HasSuffix(name, "authorization") {
		add(strings.IndexByte(value, ' ')+1, len(value))
		return spans, true
	}
	for start := 0; start < len(value); {
		end := until(value, start, ";\n")
		cookie, _, named := strings.Cut(value[start:end], "=")
		first := start == 0 || value[start-1] == '\n'
		attribute := name == "set-cookie" && !first && cookieAttributes[strings.ToLower(strings.TrimSpace(cookie))]
		if named && !attribute {
			add(start+len(cookie)+1, end)
		} else if first && looksSecret(cookie) && !strings.Contains(cookie, " ") {
			add(start, end)
		}
		start = end + 1
	}
	return spans, true
}
