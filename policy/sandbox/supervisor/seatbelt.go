//go:build linux || darwin

package supervisor

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/internal/disk"
)

// seatbeltBase is all that does not depend on the limits. In a profile, the last rule that matches decides.
// Chromium registers services and asks IOKit; uv and Go's TLS ask configd and SecurityServer.
const seatbeltBase = `(version 1)
(deny default)
(allow process-exec process-fork sysctl-read pseudo-tty ipc-posix-shm ipc-posix-sem ipc-sysv* user-preference-read file-read*)
(allow process-info*)
(allow signal (target same-sandbox))
(allow file-write* file-ioctl (regex #"^/dev/(null|zero|tty|ptmx|dtracehelper|ttys[0-9]+|fd/[0-9]+)$"))
(allow mach-lookup
  (global-name "com.apple.system.opendirectoryd.libinfo" "com.apple.system.opendirectoryd.membership"
    "com.apple.system.logger" "com.apple.logd" "com.apple.system.notification_center"
    "com.apple.bsd.dirhelper" "com.apple.FSEvents" "com.apple.trustd.agent" "com.apple.fonts"
    "com.apple.SystemConfiguration.configd" "com.apple.SystemConfiguration.DNSConfiguration" "com.apple.SecurityServer"
    "com.apple.PowerManagement.control"))
(allow mach-register mach-lookup (global-name-prefix "org.chromium.") (global-name-prefix "com.google.Chrome.")
  (global-name-prefix "com.google.chrome.for.testing."))
(allow iokit-get-properties)
(allow iokit-open (iokit-registry-entry-class "RootDomainUserClient" "IOSurfaceRootUserClient"))
(allow system-socket (socket-domain AF_UNIX AF_ROUTE AF_SYSTEM))
(allow network-bind network-inbound (local ip "localhost:*"))
(allow network-outbound (remote ip "localhost:*"))
`

// profile is a Seatbelt profile. Paths go in as parameters, so that none needs quoting.
type profile struct {
	text       strings.Builder
	parameters []string
}

func (p *profile) rule(form, path string) {
	name := fmt.Sprintf("P%d", len(p.parameters)/2)
	p.parameters = append(p.parameters, "-D", name+"="+path)
	fmt.Fprintf(&p.text, form+"\n", `(param "`+name+`")`)
}

// seatbelt returns the words that make sandbox-exec hold a command to its limits. It has not been tested on a Mac.
func seatbelt(c *command) []string {
	var p profile
	p.text.WriteString(seatbeltBase)
	p.files(c)
	p.sockets(c)
	for _, pattern := range c.plan.Limits.Devices {
		p.rule("(allow file-write* file-ioctl (regex %s))", "^"+globPattern(pattern)+"(/|$)")
	}
	for _, port := range c.closed {
		fmt.Fprintf(&p.text, "(deny network-outbound (remote ip \"localhost:%d\"))\n", port)
	}
	return slices.Concat([]string{c.plan.Program}, p.parameters, []string{"-p", p.text.String()})
}

func (p *profile) files(c *command) {
	if temp := userTemp(c); filepath.Base(temp) == "T" { // clang keeps its modules in the cache folder beside it
		p.rule("(allow file-write* (subpath %s))", filepath.Join(filepath.Dir(temp), "C"))
	}
	for _, place := range c.files.places {
		switch {
		case place.access == writable:
			p.rule("(allow file-read* file-write* (subpath %s))", place.path)
		case place.access == readOnly:
			p.rule("(allow file-read* (subpath %s))", place.path) // it may lie in a hidden folder
			p.rule("(deny file-write* (subpath %s))", place.path)
		case c.files.standIns[place.path] != "": // Yarn 1 and Maven stop at settings that they can see and not read
			p.rule("(deny file-read* file-write* (subpath %s))", place.path)
		default:
			p.rule("(deny file-read-data file-write* (subpath %s))", place.path)
		}
	}
	for _, path := range c.files.protect {
		if c.files.placeOf(path).access != writable || !c.files.protects(path) {
			continue
		}
		p.rule("(deny file-write* (subpath %s))", path)
		if folder := filepath.Dir(path); filepath.Base(path) == "hooks" && filepath.Base(folder) == ".git" && !disk.Exists(folder) {
			p.rule("(allow file-write* (regex %s))", "^"+regexp.QuoteMeta(path)+`(/[^/]+\.sample)?$`) // for `git init`
		} else {
			p.rule("(deny file-write-unlink (literal %s))", folder)
		}
	}
}

// sockets opens those in a workspace and in the user's temp folder, since Seatbelt cannot tell whose a socket is.
func (p *profile) sockets(c *command) {
	for _, folder := range append(slices.Clone(c.plan.Workspaces), userTemp(c)) {
		if folder != "" {
			p.rule("(allow network-bind network-inbound network-outbound (subpath %s))", folder)
		}
	}
	if temp := userTemp(c); temp != "" { // these act outside the sandbox
		p.rule("(deny network-outbound (regex %s))", "^"+regexp.QuoteMeta(temp)+`/(ssh-|vscode-|podman|com\.google\.Chrome|\.?org\.chromium)`)
	}
	for _, name := range c.plan.Limits.Databases {
		p.rule("(allow network-outbound (regex %s))", "/"+globPattern(name)+"$")
	}
	for _, pattern := range c.plan.Limits.Sockets {
		p.rule("(allow network-outbound (regex %s))", "^"+globPattern(pattern)+"(/|$)")
	}
}

// userTemp returns the command's temp folder, unless that is the shared one, where launchd keeps its agents' sockets.
func userTemp(c *command) string {
	temp, err := filepath.EvalSymlinks(c.env["TMPDIR"])
	if err != nil || temp == "/private/tmp" || c.files.placeOf(temp).access != writable {
		return ""
	}
	return temp
}

func globPattern(glob string) string {
	return strings.NewReplacer(`\*\*`, ".*", `\*`, "[^/]*", `\?`, "[^/]").Replace(regexp.QuoteMeta(glob))
}
