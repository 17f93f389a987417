// Command ttw-box runs one command in the sandbox of the contained preset. It is for
// ttw's own use, and a program apart because ttw-guard is too slow to start for each command.
package main

import (
	"os"

	"github.com/terminal-to-web/ttw/policy/sandbox"
	"github.com/terminal-to-web/ttw/policy/sandbox/standin"
)

func main() {
	if len(os.Args) > 2 && os.Args[1] == "shell" {
		os.Exit(standin.Main(os.Args[2:]))
	}
	os.Exit(sandbox.Main(os.Args[1:]))
}
