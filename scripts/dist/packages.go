package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"text/template"
)

// linuxPackages has nfpm make the .deb and the .rpm.
func (r *release) linuxPackages(t target) error {
	nfpm, err := filepath.Abs(".tools/nfpm")
	if err != nil || t.system != "linux" {
		return err
	}
	for _, format := range []string{"deb", "rpm"} {
		cmd := exec.Command(nfpm, "package", "--config", "../files/nfpm.yaml", "--target", filepath.Join(r.folder, r.name(t)+"."+format))
		cmd.Dir, cmd.Env = r.stage(t), append(os.Environ(), "ARCH="+t.arch, "VERSION="+r.version)
		if output, err := cmd.CombinedOutput(); err != nil {
			return fmt.Errorf("nfpm, which `make dist` installs: %w\n%s", err, output)
		}
	}
	return nil
}

// formula writes the Homebrew formula, which names the archives of the release.
func (r *release) formula() error {
	type archive struct{ CPU, Name, Sum string }
	systems := map[string][]archive{}
	for _, t := range r.targets {
		system := map[string]string{"linux": "linux", "darwin": "macos"}[t.system]
		if system == "" {
			continue
		}
		sum, err := r.sum(r.archiveName(t))
		if err != nil {
			return err
		}
		systems[system] = append(systems[system], archive{map[string]string{"amd64": "intel", "arm64": "arm"}[t.arch], r.archiveName(t), sum})
	}
	formula, err := template.ParseFiles(filepath.Join(files, "formula.rb.tmpl"))
	if err != nil {
		return err
	}
	var text bytes.Buffer
	if err := formula.Execute(&text, map[string]any{"Version": r.version, "Systems": systems}); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(r.folder, "ttw.rb"), text.Bytes(), 0o644)
}
