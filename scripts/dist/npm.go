package main

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
)

// npmName is the package that people install. It only starts the programs, which are in a package for each platform.
const npmName = "@terminal-to-web/ttw"

var nodeNames = strings.NewReplacer("windows", "win32", "amd64", "x64")

func npmPackage(t target) string {
	return npmName + "-" + nodeNames.Replace(t.system+"-"+t.arch)
}

func (r *release) npmPlatform(t target) error {
	content := map[string]string{}
	for _, pattern := range []string{"ttw-*", "runner*"} {
		programs, _ := fs.Glob(os.DirFS(r.stage(t)), pattern) // the patterns are valid
		for _, program := range programs {
			content["bin/"+program] = filepath.Join(r.stage(t), program)
		}
	}
	return r.packNPM(npmPackage(t), content, nil, map[string]any{
		"os": []string{nodeNames.Replace(t.system)}, "cpu": []string{nodeNames.Replace(t.arch)}, "preferUnplugged": true,
	})
}

func (r *release) npmFront() error {
	platforms, bin, scripts := map[string]string{}, map[string]string{}, map[string]string{}
	for _, t := range r.targets {
		platforms[npmPackage(t)] = r.version
	}
	for _, program := range []string{"ttw-guard", "runner"} {
		bin[program] = "bin/" + program + ".js"
		scripts[bin[program]] = fmt.Sprintf("#!/usr/bin/env node\nrequire(\"../start.js\")(%q);\n", program)
	}
	content := map[string]string{"start.js": filepath.Join(files, "start.js"), "README.md": "README.md"}
	return r.packNPM(npmName, content, scripts, map[string]any{"bin": bin, "optionalDependencies": platforms})
}

// packNPM makes a package of the files that are copied, the texts that are given, and a manifest with these more keys.
func (r *release) packNPM(name string, copied, texts map[string]string, more map[string]any) error {
	file := strings.NewReplacer("@", "", "/", "-").Replace(name) + "-" + r.version + ".tgz" // as `npm pack` names it
	top := filepath.Join(r.work, file)
	dir := filepath.Join(top, "package")
	manifest := map[string]any{
		"name": name, "version": r.version, "license": "Apache-2.0", "description": "One policy for a coding agent's shell, files and browser",
		"repository": map[string]string{"type": "git", "url": "git+https://github.com/terminal-to-web/ttw.git"},
	}
	maps.Copy(manifest, more)
	err := errors.Join(os.MkdirAll(filepath.Join(dir, "bin"), 0o755), writeJSON(filepath.Join(dir, "package.json"), manifest))
	write := func(path string, content []byte) {
		mode := fs.FileMode(0o644)
		if strings.HasPrefix(path, "bin/") {
			mode = 0o755
		}
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, path), content, mode))
	}
	copied["LICENSE"] = "LICENSE"
	for path, source := range copied {
		content, failure := os.ReadFile(source)
		err = errors.Join(err, failure)
		write(path, content)
	}
	for path, text := range texts {
		write(path, []byte(text))
	}
	return errors.Join(err, r.pack(file, os.DirFS(top)))
}
