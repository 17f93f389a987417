package registries_test

import (
	"encoding/base64"
	"encoding/json"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/terminal-to-web/ttw/bundles"
	"github.com/terminal-to-web/ttw/policy/sandbox"
	"github.com/terminal-to-web/ttw/policy/sandbox/registries"
)

// read reads files of a home by the built-in rules, and returns all that a command would find in them.
func read(t *testing.T, files map[string]string) (registries.Settings, string) {
	t.Helper()
	var data map[string]any
	var rules sandbox.Registries
	text, err := fs.ReadFile(bundles.Default, "box/data.yaml")
	if err != nil || yaml.Unmarshal(text, &data) != nil {
		t.Fatal("cannot read the bundle's data", err)
	}
	if text, err = json.Marshal(data["registry_settings"]); err != nil || json.Unmarshal(text, &rules) != nil {
		t.Fatal("cannot read the rules", err)
	}
	settings, err := registries.Read(rules, func(name string) (string, bool) {
		path := filepath.Join(t.TempDir(), "file")
		if files[name] == "" || os.WriteFile(path, []byte(files[name]), 0o600) != nil {
			return "", false
		}
		return path, true
	})
	if err != nil {
		t.Fatal(err)
	}
	var shown strings.Builder
	for _, file := range settings.Files {
		shown.WriteString(file.Text)
	}
	return settings, shown.String()
}

func encode(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

func authorized(settings registries.Settings, method, address, login string) string {
	request, _ := http.NewRequest(method, address, nil)
	request.Header.Set("Authorization", login)
	settings.Authorize(request)
	return request.Header.Get("Authorization")
}

const (
	first  = "ttw-placeholder-1"
	secret = "Sloe-4410"
)

func TestSettingsKeepAllButTheirTokens(t *testing.T) {
	bearer, basic := [2]string{"Bearer " + first, "Bearer " + secret}, [2]string{"Basic " + encode("dev:"+first), "Basic " + encode("dev:"+secret)}
	for name, test := range map[string]struct {
		files    map[string]string
		shown    string
		registry string
		login    [2]string // as the tool sends it, and as the registry gets it
	}{
		"npm": {
			map[string]string{"~/.npmrc": "; old: Sloe-4410\nignore-scripts=true\nalways-auth=true\nauth-type=web\nhttps-proxy=http://p.test\n@corp:registry=https://r.test/npm/\n//r.test/npm/:_authToken = \"Sloe-4410\"\n"},
			"ignore-scripts=true\nalways-auth=true\nauth-type=web\n@corp:registry=https://r.test/npm/\n//r.test/npm/:_authToken = \"" + first + "\"\n", "https://r.test:443", bearer,
		},
		"npm, saved on Windows": {
			map[string]string{"~/.npmrc": "\ufeff//R.test:8080/:_authToken=Sloe-4410 \r\nregistry=http://r.test:8080\r\n"},
			"//R.test:8080/:_authToken=" + first + " \r\nregistry=http://r.test:8080\r\n", "http://r.test:8080", bearer,
		},
		"npm's password": {
			map[string]string{"~/.npmrc": "//r.test/:username=dev\n//r.test/:_password=" + encode(secret)},
			"//r.test/:username=dev\n//r.test/:_password=" + encode(first), "https://r.test", basic,
		},
		"npm's old login": {
			map[string]string{"~/.npmrc": "_auth=" + encode("dev:"+secret) + "\nregistry=https://r.test\n//o.test/:_authToken=${NPM_TOKEN}"},
			"_auth=" + first + "\nregistry=https://r.test\n//o.test/:_authToken=${NPM_TOKEN}", "https://r.test", [2]string{"Basic " + first, basic[1]},
		},
		"Yarn": {
			map[string]string{"~/.yarnrc.yml": "npmScopes:\n  other:\n    npmRegistryServer: https://o.test\n  corp:\n    npmAuthToken: Sloe-4410 # mine\n    npmRegistryServer: 'https://r.test'\n"},
			"npmScopes:\n  other:\n    npmRegistryServer: https://o.test\n  corp:\n    npmAuthToken: " + first + "\n    npmRegistryServer: 'https://r.test'\n", "https://r.test", bearer,
		},
		"Yarn, by address": {
			map[string]string{"~/.yarnrc.yml": "npmRegistries:\n  \"https://r.test/a\":\n    npmAuthIdent: dev:Sloe-4410\n"},
			"npmRegistries:\n  \"https://r.test/a\":\n    npmAuthIdent: " + first + "\n", "https://r.test", [2]string{"Basic " + first, basic[1]},
		},
		"twine": {
			map[string]string{"~/.pypirc": "[distutils]\nindex-servers =\n    corp\n[corp]\nrepository: https://r.test/up\nusername = dev\npassword = Sloe-4410\n"},
			"[distutils]\nindex-servers =\n    corp\n[corp]\nrepository: https://r.test/up\nusername = dev\npassword = " + first + "\n", "https://r.test", basic,
		},
		"pip": {
			map[string]string{"~/.pip/pip.conf": "[global]\nextra-index-url =\n    https://o.test/simple\n    https://dev:Sloe%2D4410@r.test/simple?a=b\n"},
			"[global]\nextra-index-url =\n    https://o.test/simple\n    https://dev:" + first + "@r.test/simple?a=b\n", "https://r.test", basic,
		},
		"Maven": {
			map[string]string{"~/.m2/settings.xml": "<settings><!-- Sloe-4410 --><servers><server><password>\n<![CDATA[Sloe-4410]]></password><id>corp</id></server></servers>" +
				"<proxies><proxy><password>x</password></proxy></proxies><profiles><profile><id>p</id><repositories><repository><id>corp</id><url>https://r.test/m</url></repository></repositories></profile></profiles></settings>"},
			"<settings><servers><server><password>" + first + "</password><id>corp</id></server></servers>" +
				"<profiles><profile><id>p</id><repositories><repository><id>corp</id><url>https://r.test/m</url></repository></repositories></profile></profiles></settings>", "https://r.test", basic,
		},
		"Gradle": {
			map[string]string{"~/.gradle/gradle.properties": "org.gradle.jvmargs=-Xmx2g -Dfile.encoding=UTF-8\ncorpUrl=https://r.test/m\ncorpPassword Sloe-4410\nsigning.key=abc\\\n  def\na=b\n"},
			"org.gradle.jvmargs=-Xmx2g -Dfile.encoding=UTF-8\ncorpUrl=https://r.test/m\ncorpPassword " + first + "\nsigning.key=ttw-placeholder-2\na=b\n", "https://r.test", basic,
		},
		"Cargo": {
			map[string]string{
				"~/.cargo/config.toml":      "[registries.corp]\ncredential-provider = [\"cargo:token\"]\nindex = \"sparse+https://r.test/i/\"\n",
				"~/.cargo/credentials.toml": "[registries.corp]\ntoken = \"Bearer Sloe-4410\"\n[registry]\ntoken = '''\nSloe-4410\n'''\n",
			},
			"[registries.corp]\ncredential-provider = [\"cargo:token\"]\nindex = \"sparse+https://r.test/i/\"\n[registries.corp]\ntoken = \"" + first + "\"\n[registry]\ntoken = \"ttw-placeholder-2\"\n", "https://r.test", [2]string{first, bearer[1]},
		},
	} {
		t.Run(name, func(t *testing.T) {
			settings, shown := read(t, test.files)
			if shown != test.shown {
				t.Errorf("a command finds\n%s\nwant\n%s", shown, test.shown)
			}
			if got := authorized(settings, http.MethodGet, test.registry+"/lib", test.login[0]); got != test.login[1] {
				t.Errorf("its registry gets %q, want %q", got, test.login[1])
			}
			if got := authorized(settings, http.MethodGet, "https://o.test/lib", test.login[0]); got != "" {
				t.Errorf("another host gets %q", got)
			}
		})
	}
}

func TestATokenGoesOnlyWithADownload(t *testing.T) {
	settings, _ := read(t, map[string]string{"~/.npmrc": "//r.test/:_authToken=" + secret})
	for _, request := range [][2]string{
		{"PUT", "https://r.test/"}, {"POST", "https://r.test/"}, {"GET", "http://r.test/"}, {"GET", "http://r.test:443/"},
		{"GET", "https://r.test:8443/"}, {"GET", "https://a.r.test/"}, {"GET", "https://r.test/?_method=DELETE"},
	} {
		if got := authorized(settings, request[0], request[1], "Bearer "+first); got != "" {
			t.Errorf("%s gets %q", request, got)
		}
	}
	if got := authorized(settings, "PUT", "https://r.test/", "Bearer its-own"); got != "Bearer its-own" {
		t.Errorf("a program's own login became %q", got)
	}
}

func TestNoFormOfASecretIsShown(t *testing.T) {
	for _, file := range [][2]string{
		{"~/.npmrc", "Sloe-4410"},
		{"~/.npmrc", "_authToken=Sloe-4410\n  Sloe-4410"},
		{"~/.npmrc", "//r.test/:_authToken=#Sloe-4410"},
		{"~/.npmrc", "//r.test/:_authToken:Sloe-4410"},
		{"~/.npmrc", "registry=https://r.test/?token=Sloe-4410"},
		{"~/.npmrc", "registry=https://dev:Sl@oe-4410@r.test/"},
		{"~/.npmrc", "fund=false ; _authToken=Sloe-4410"},
		{"~/.pypirc", "[a]\npassword =\n  Sloe-4410\n"},
		{"~/.pypirc", "[a]\npassword:Sloe-4410=\n"},
		{"~/.yarnrc.yml", "npmAuthToken: >-\n  Sloe-4410\n"},
		{"~/.yarnrc.yml", "npmScopes: {corp: {npmAuthToken: Sloe-4410}}\n"},
		{"~/.yarnrc.yml", "npmAuthToken: \"${NPM_TOKEN:-Sloe-4410}\"\n"},
		{"~/.gradle/gradle.properties", "RELEASE_STORE_PASS=Sloe-4410\nnexusPwd=Sloe-4410\norg.gradle.jvmargs=-Dpassword=Sloe-4410"},
		{"~/.cargo/credentials.toml", "registries = { corp = { token = \"Sloe-4410\" } }"},
		{"~/.m2/settings.xml", "<settings><password>Sloe-4410</settings>"},
		{"~/.m2/settings.xml", "<settings><properties><gpg.passphrase>Sloe-4410</gpg.passphrase></properties></settings>"},
	} {
		if _, shown := read(t, map[string]string{file[0]: file[1]}); strings.Contains(shown, "oe-4410") {
			t.Errorf("%q is shown as %q", file[1], shown)
		}
	}
}
