package install_test

import (
	"archive/zip"
	"encoding/json"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/harness"
)

// registry serves the npm packages in dist.
func registry(t *testing.T, dist string) string {
	t.Helper()
	mux := http.NewServeMux()
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	mux.Handle("/files/", http.StripPrefix("/files/", http.FileServer(http.Dir(dist))))
	packages, err := filepath.Glob(filepath.Join(dist, "*.tgz"))
	check(t, err)
	for _, file := range packages {
		text, err := exec.CommandContext(t.Context(), "tar", "xzOf", file, "package/package.json").Output()
		check(t, err)
		var manifest map[string]any
		check(t, json.Unmarshal(text, &manifest))
		if manifest["scripts"] != nil {
			t.Errorf("%s has scripts", file)
		}
		manifest["dist"] = map[string]string{"tarball": server.URL + "/files/" + filepath.Base(file)}
		name := manifest["name"].(string)
		mux.HandleFunc("/"+strings.Replace(name, "/", "%2f", 1), func(w http.ResponseWriter, _ *http.Request) {
			_ = json.NewEncoder(w).Encode(map[string]any{
				"name": name, "dist-tags": map[string]string{"latest": "9.9.9"}, "versions": map[string]any{"9.9.9": manifest},
			})
		})
	}
	return server.URL
}

func installsFromNPM(t *testing.T, dist string) {
	t.Helper()
	n := newNewcomer(t)
	n.bin = filepath.Join(n.home, "npm", "bin") + ":" + filepath.Dir(harness.Tool(t, "node"))
	n.takeOverHome()
	n.must("npm config set registry=" + registry(t, dist) + " prefix=\"$HOME/npm\" update-notifier=false audit=false")
	if result := n.sh("npx --yes --package @terminal-to-web/ttw ttw-guard install --agent claude"); result.Code != 1 {
		t.Errorf("a hook was installed from the cache of npx: %s", result)
	} else {
		contains(t, result.Stderr, "npm install -g")
	}
	n.must("npm install -g @terminal-to-web/ttw")
	if result := n.sh("ttw-guard check 'git reset --hard'"); result.Code != 5 {
		t.Errorf("the exit status is not the program's: %s", result)
	}
	contains(t, n.doTheJob(), "/ttw-linux-", "/bin/ttw-hook")
	n.must("runner setup --undo && ttw-guard stop && runner stop")
}

func installsFromTheDeb(t *testing.T, dist string) {
	t.Helper()
	n := newNewcomer(t)
	n.bin = filepath.Join(n.home, "root", "usr", "bin")
	n.takeOverHome()
	deb := filepath.Join(dist, "ttw_9.9.9_linux_"+runtime.GOARCH+".deb")
	contains(t, n.must("dpkg-deb --field '"+deb+"' Depends"), "bubblewrap")
	const dpkg = `PATH=$PATH:/usr/sbin:/sbin dpkg --root="$HOME/root" --log=/dev/null --force-not-root,script-chrootless,depends `
	n.must("mkdir -p root/var/lib/dpkg root/etc/apparmor.d/abi && touch root/etc/apparmor.d/abi/4.0")
	n.must(dpkg + "--install '" + deb + "' && " + dpkg + "--install '" + deb + "'")
	contains(t, n.must(`cat "root$(readlink root/etc/apparmor.d/ttw)"`), "userns,")
	contains(t, n.doTheJob(), "/root/usr/bin/ttw-hook")
	n.must("runner setup --undo && ttw-guard stop && runner stop && " + dpkg + "--remove ttw && ! test -L root/etc/apparmor.d/ttw")
}

func fitsTheWebStore(t *testing.T, file string) {
	t.Helper()
	extension, err := zip.OpenReader(file)
	check(t, err)
	defer extension.Close()
	text, err := fs.ReadFile(extension, "manifest.json")
	check(t, err)
	var manifest struct{ Name, Key string }
	check(t, json.Unmarshal(text, &manifest))
	if manifest.Name == "" || manifest.Key != "" {
		t.Errorf("the manifest is %s", text)
	}
}
