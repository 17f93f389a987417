// Command dist builds the release archives, the extension's zip and their checksums.
//
//	go run ./scripts/dist VERSION FOLDER [OS/ARCH...]
//
// It runs at the top of the checkout, and builds for every system unless some are named.
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/terminal-to-web/ttw/extension"
	"github.com/terminal-to-web/ttw/internal/version"
)

var allTargets = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}

func main() {
	log.SetFlags(0)
	if len(os.Args) < 3 {
		log.Fatal("usage: dist VERSION FOLDER [OS/ARCH...]")
	}
	targets := os.Args[3:]
	if len(targets) == 0 {
		targets = allTargets
	}
	r := release{version: cmp.Or(os.Args[1], version.Version), folder: os.Args[2]}
	if err := r.build(targets); err != nil {
		log.Fatal(err)
	}
}

type release struct {
	version, folder string
	checksums       bytes.Buffer
}

func (r *release) build(targets []string) error {
	work, err := os.MkdirTemp("", "ttw-dist")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	common := filepath.Join(work, "common")
	if err := errors.Join(os.MkdirAll(r.folder, 0o755), gatherCommon(common)); err != nil {
		return err
	}
	for _, target := range targets {
		if err := r.buildTarget(target, common, filepath.Join(work, target)); err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
	}
	if err := r.pack("ttw-extension_"+r.version+".zip", extension.Files(), writeZip); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(r.folder, "checksums.txt"), r.checksums.Bytes(), 0o644)
}

// gatherCommon fills a folder with what every archive holds: the manual and the shell completions.
func gatherCommon(dir string) error {
	err := errors.Join(os.CopyFS(filepath.Join(dir, "docs"), os.DirFS("docs")), os.Mkdir(filepath.Join(dir, "completions"), 0o755))
	keep := func(name string) func([]byte, error) {
		return func(content []byte, failure error) {
			err = errors.Join(err, failure, os.WriteFile(filepath.Join(dir, name), content, 0o644))
		}
	}
	for _, name := range []string{"README.md", "LICENSE"} {
		keep(name)(os.ReadFile(name))
	}
	for _, program := range []string{"ttw-guard", "runner"} {
		for shell, name := range map[string]string{"bash": program + ".bash", "zsh": "_" + program, "fish": program + ".fish", "powershell": program + ".ps1"} {
			keep("completions/" + name)(goCommand("run", "./cmd/"+program, "completion", shell).Output())
		}
	}
	return err
}

func (r *release) buildTarget(target, common, stage string) error {
	system, arch, _ := strings.Cut(target, "/")
	name := fmt.Sprintf("ttw_%s_%s_%s", r.version, system, arch)
	top := filepath.Join(stage, name)
	stamp := "-s -w -X github.com/terminal-to-web/ttw/internal/version.Version=" + r.version
	build := goCommand("build", "-trimpath", "-ldflags", stamp, "-o", top+string(filepath.Separator), "./cmd/...")
	build.Env = append(build.Env, "GOOS="+system, "GOARCH="+arch)
	if err := errors.Join(os.CopyFS(top, os.DirFS(common)), build.Run()); err != nil {
		return err
	}
	if system == "windows" {
		return r.pack(name+".zip", os.DirFS(stage), writeZip)
	}
	return r.pack(name+".tar.gz", os.DirFS(stage), writeTarGz)
}

func goCommand(args ...string) *exec.Cmd {
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
	return cmd
}

func (r *release) pack(name string, files fs.FS, write func(io.Writer, fs.FS) error) error {
	var archive bytes.Buffer
	if err := write(&archive, files); err != nil {
		return err
	}
	fmt.Fprintf(&r.checksums, "%x  %s\n", sha256.Sum256(archive.Bytes()), name)
	fmt.Println(filepath.Join(r.folder, name))
	return os.WriteFile(filepath.Join(r.folder, name), archive.Bytes(), 0o644)
}

func writeZip(out io.Writer, files fs.FS) error {
	archive := zip.NewWriter(out)
	return errors.Join(archive.AddFS(files), archive.Close())
}

func writeTarGz(out io.Writer, files fs.FS) error {
	compressed := gzip.NewWriter(out)
	archive := tar.NewWriter(compressed)
	return errors.Join(archive.AddFS(files), archive.Close(), compressed.Close())
}
