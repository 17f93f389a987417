// Command dist builds a release: archives, npm, Debian and RPM packages, a Homebrew formula, the extension's zip and checksums.
//
//	GOFLAGS=-trimpath go run ./scripts/dist VERSION FOLDER [OS/ARCH...]
//
// It runs at the top of the checkout, needs .tools/nfpm, and builds for every system unless some are named.
package main

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/terminal-to-web/ttw/internal/version"
)

// files holds the packages' own files.
const files = "scripts/dist/files"

var allTargets = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}

func main() {
	log.SetFlags(0)
	if len(os.Args) < 3 {
		log.Fatal("usage: dist VERSION FOLDER [OS/ARCH...]")
	}
	names := os.Args[3:]
	if len(names) == 0 {
		names = allTargets
	}
	folder, err := filepath.Abs(os.Args[2])
	if err != nil {
		log.Fatal(err)
	}
	r := release{version: cmp.Or(os.Args[1], version.Version), folder: folder}
	for _, name := range names {
		system, arch, _ := strings.Cut(name, "/")
		r.targets = append(r.targets, target{system, arch})
	}
	if err := r.build(); err != nil {
		log.Fatal(err)
	}
}

type release struct {
	version, folder string
	targets         []target
	work            string
}

type target struct{ system, arch string }

func (r *release) name(t target) string {
	return fmt.Sprintf("ttw_%s_%s_%s", r.version, t.system, t.arch)
}

// stage is the folder that a target's archive holds.
func (r *release) stage(t target) string { return filepath.Join(r.work, r.name(t)) }

func (r *release) build() (err error) {
	r.work, err = os.MkdirTemp("", "ttw-dist")
	if err != nil {
		return err
	}
	defer os.RemoveAll(r.work)
	common := filepath.Join(r.work, "common")
	if err := errors.Join(os.MkdirAll(r.folder, 0o755), gatherCommon(common), os.CopyFS(filepath.Join(r.work, "files"), os.DirFS(files))); err != nil {
		return err
	}
	for _, t := range r.targets {
		if err := errors.Join(os.CopyFS(r.stage(t), os.DirFS(common)), r.compile(t)); err != nil {
			return fmt.Errorf("%s: %w", r.name(t), err)
		}
		if err := errors.Join(r.archive(t), r.npmPlatform(t), r.linuxPackages(t)); err != nil {
			return fmt.Errorf("%s: %w", r.name(t), err)
		}
	}
	return errors.Join(r.npmFront(), r.formula(), r.extensionZip(), r.checksums())
}

// gatherCommon fills a folder with what every archive holds: the manual and the shell completions.
func gatherCommon(dir string) error {
	err := errors.Join(os.CopyFS(filepath.Join(dir, "docs"), os.DirFS("docs")), os.Mkdir(filepath.Join(dir, "completions"), 0o755))
	keep := func(name string) func([]byte, error) {
		return func(content []byte, failure error) {
			err = errors.Join(err, failure, os.WriteFile(filepath.Join(dir, name), content, 0o644))
		}
	}
	for _, name := range []string{"README.md", "CHANGELOG.md", "LICENSE"} {
		keep(name)(os.ReadFile(name))
	}
	for _, program := range []string{"ttw-guard", "runner"} {
		for shell, name := range map[string]string{"bash": program + ".bash", "zsh": "_" + program, "fish": program + ".fish", "powershell": program + ".ps1"} {
			keep("completions/" + name)(goCommand("run", "./cmd/"+program, "completion", shell).Output())
		}
	}
	return err
}

func (r *release) compile(t target) error {
	stamp := "-s -w -X github.com/terminal-to-web/ttw/internal/version.Version=" + r.version
	build := goCommand("build", "-ldflags", stamp, "-o", r.stage(t)+string(filepath.Separator), "./cmd/...")
	build.Env = append(build.Env, "GOOS="+t.system, "GOARCH="+t.arch)
	return build.Run()
}

func goCommand(args ...string) *exec.Cmd {
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
	return cmd
}

func (r *release) sum(name string) (string, error) {
	content, err := os.ReadFile(filepath.Join(r.folder, name))
	return fmt.Sprintf("%x", sha256.Sum256(content)), err
}

func (r *release) checksums() error {
	entries, err := os.ReadDir(r.folder)
	var lines strings.Builder
	for _, entry := range entries {
		if entry.Type().IsRegular() && entry.Name() != "checksums.txt" {
			sum, failure := r.sum(entry.Name())
			err = errors.Join(err, failure)
			fmt.Fprintf(&lines, "%s  %s\n", sum, entry.Name())
		}
	}
	fmt.Print(lines.String())
	return errors.Join(err, os.WriteFile(filepath.Join(r.folder, "checksums.txt"), []byte(lines.String()), 0o644))
}
