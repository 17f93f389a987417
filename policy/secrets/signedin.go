package secrets

import (
	"regexp"
	"sync"
)

var (
	loginNames = sync.OnceValue(func() *regexp.Regexp { return anyOf(builtin().SignedIn.Names) })
	notLogins  = sync.OnceValue(func() *regexp.Regexp { return anyOf(builtin().SignedIn.Except) })
)

// IsLogin reports whether a site's cookie or stored key may be a login. A hidden cookie is one that scripts cannot read.
func IsLogin(name string, hidden bool) bool {
	return (hidden || loginNames().MatchString(name)) && !notLogins().MatchString(name)
}
