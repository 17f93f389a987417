// Command ttw-box runs one command in the box of the contained preset. It is for
// ttw's own use, and a program apart because ttw-guard is too slow to start for each command.
package main

import (
	"os"

	"github.com/terminal-to-web/ttw/internal/box"
)

func main() { os.Exit(box.Main(os.Args[1:])) }
