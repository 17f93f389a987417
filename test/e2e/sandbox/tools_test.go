//go:build linux || darwin

package sandbox_test

import (
	"path/filepath"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/harness"
)

// These are what a Seatbelt profile is known to break, so a Mac runs them too.
func TestCommonTools(t *testing.T) {
	s := newSession(t)
	s.write("~/.npmrc", "ignore-scripts=true\n//npm.example.test/:_authToken="+token+"\n")
	s.write("servers.js", `const net = require('net');
for (const address of [{ path: process.env.TMPDIR + '/own.sock' }, { host: '127.0.0.1', port: 0 }]) {
  const server = net.createServer((conn) => conn.end('up\n') && server.close()).listen(address, () =>
    net.connect(address.path ?? { ...address, port: server.address().port }).pipe(process.stdout));
}`)
	equal(t, s.script("node servers.js"), "up\nup\n")
	equal(t, s.script("npm config get ignore-scripts", "PATH="+filepath.Dir(harness.Tool(t, "npm"))+":/usr/bin:/bin"), "true\n")

	s.write("hello.c", "#include <stdio.h>\nint main(void) { puts(\"built\"); }\n")
	equal(t, s.script("cc -o hello hello.c && ./hello"), "built\n")

	s.bare("mkdir ~/fresh")
	fresh := s.elsewhere("~/fresh", "4848")
	equal(t, fresh.script("git init -q && git commit -q --allow-empty -m one && git log --format=%s"), "one\n")
	fresh.script("echo x >.git/hooks/pre-push")
	fresh.lacks(".git/hooks/pre-push")
}
