package browser

import (
	"strings"
)

const blankPage = "about:blank"

// Origin returns the site of an address that the browser has already put in
// its normal form: scheme://host[:port], or for an address with no host
// "about:blank", "file://" or the scheme with its colon.
func Origin(address string) string {
	scheme, rest, _ := strings.Cut(address, ":")
	scheme = strings.ToLower(scheme)
	switch {
	case address == "":
		return blankPage
	case scheme == "blob" || scheme == "filesystem":
		return Origin(rest)
	case scheme == "about":
		return "about:" + upTo(rest, "?#")
	case !strings.HasPrefix(rest, "//"):
		return scheme + ":"
	}
	host := upTo(rest[2:], `/\?#`)
	host = strings.ToLower(host[strings.LastIndex(host, "@")+1:])
	if port := map[string]string{"http": ":80", "https": ":443"}[scheme]; port != "" {
		host = strings.TrimSuffix(host, port)
	}
	return scheme + "://" + host
}

func upTo(text, ends string) string {
	if i := strings.IndexAny(text, ends); i >= 0 {
		return text[:i]
	}
	return text
}

// IsWeb reports whether an address or origin is http or https.
func IsWeb(address string) bool {
	return strings.HasPrefix(address, "http://") || strings.HasPrefix(address, "https://")
}
