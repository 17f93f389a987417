package history

import (
	"html"
	"regexp"
	"strings"
	"sync"
)

// split parts an address, which may lack its scheme, into its site and the rest. A login is left out.
func split(address string) (scheme, host, rest string) {
	if before, after, ok := strings.Cut(address, "://"); ok && !strings.ContainsAny(before, "/?#") {
		scheme, address = strings.ToLower(before)+"://", after
	}
	host = address
	if end := strings.IndexAny(address, `/\?#`); end >= 0 {
		host, rest = address[:end], address[end:]
	}
	return scheme, strings.ToLower(host[strings.LastIndex(host, "@")+1:]), rest
}

// Origin returns the scheme, host and port of an address, as far as it has them.
func Origin(address string) string {
	scheme, host, _ := split(address)
	return scheme + host
}

// WithoutLogin returns an address less its user and password, which are meant for its host.
func WithoutLogin(address string) string {
	scheme, host, rest := split(address)
	return scheme + host + rest
}

// siteOf is equal for the names of one site. Other hosts of a domain may be anybody's, as docs.google.com is to mail.google.com.
func siteOf(name string) string {
	if !strings.Contains(name, "://") && strings.ContainsAny(name, "/*") {
		return name // a path
	}
	_, host, _ := split(name)
	host = strings.TrimSuffix(strings.TrimSuffix(host, ":443"), ":80")
	for _, prefix := range []string{"www.", "api."} {
		if rest, ok := strings.CutPrefix(host, prefix); ok && strings.Contains(rest, ".") {
			return rest
		}
	}
	return host
}

// linkPattern matches an address in a page's text, and a snapshot's link within its site.
var linkPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`https?://[^\s"'<>]+|url: /\S*`) })

// addressPattern also matches an address with no scheme, as people write them.
var addressPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:https?://)?[\w-]+(?:\.[\w-]+)+(?::\d+)?(?:/[^\s"'<>]*)?`)
})

// Addresses lists the web addresses in a text.
func Addresses(text string) []string { return linksIn("", text) }

func linksIn(origin, text string) (links []string) {
	for _, link := range linkPattern().FindAllString(text, -1) {
		if path, relative := strings.CutPrefix(link, "url: "); !relative {
			links = append(links, html.UnescapeString(link))
		} else if origin != "" {
			links = append(links, origin+path)
		}
	}
	return links
}

// linkPrint leaves out what may follow an address in prose.
func linkPrint(address string) uint64 {
	_, _, rest := split(address)
	return mix(hashOf(siteOf(Origin(address))), hashOf(strings.TrimRight(rest, "/.,;:!?)]")))
}
