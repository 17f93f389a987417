package guard

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/policy"
)

// developer is a machine with these files in its project, under the develop preset and a policy against `terraform apply`.
func developer(t *testing.T, files map[string]string) *machine {
	t.Helper()
	m := newMachine(t)
	m.write(userPolicy, "preset: develop\ndeny: [terraform apply]")
	for name, text := range files {
		m.write("project/"+name, text)
	}
	return m
}

func TestPackageScripts(t *testing.T) {
	m := developer(t, map[string]string{
		"package.json": "\ufeff" + `{"name": "top", "workspaces": ["apps/*", "!apps/old"], "scripts": {
			"up": "terraform apply", "tf": "terraform", "prelint": "npm run up", "lint": "eslint .", "test": "vitest run",
			"postfmt": "yarn up2", "up2": "sh up.sh", "fmt": "true", "loop": "npm run loop", "all": "run-s test 'u*'",
			"clean": "rm -rf dist \"$OUT\" && eval \"$X\"", "list": "terraform apply", "prepare": "terraform apply"}}`,
		"up.sh":                 "terraform apply\n",
		"apps/web/package.json": `{"name": "@acme/web", "scripts": {"build": "vite build", "up": "true"}}`,
		"apps/api/package.json": `{"name": "@acme/api", "scripts": {"build": "terraform apply"}}`,
		"apps/old/package.json": `{"name": "old", "scripts": {"test": "terraform apply"}}`,
		"src/a.js":              "",
		"broken/package.json":   `{"scripts": {"up": `,
	})
	m.want(policy.Deny,
		"npm run up", "npm --silent run-script up", "yarn up2", "pnpm up2", "bun run up", "npm run lint", "npm run fmt", "npm run all",
		"npm run tf -- apply", "pnpm tf apply", "yarn run tf apply", "cd src && npm run up", "cd apps/api; npm run build",
		"npm --prefix apps/api run build", "pnpm -C apps/api build", "npm run build -w apps/api", "npm run build --workspaces",
		"pnpm --filter api build", "pnpm -F '@acme/*' run build", "pnpm --filter ./apps/api... build", "pnpm -r build",
		"yarn workspace @acme/api build", "yarn workspaces foreach -A run build", "turbo run build", "cd apps/web && pnpm -w run up",
		"npm ci", "timeout 9 npm run up", "for s in test up; do npm run $s; done", "sh -c 'npm run up'")
	m.want(policy.Allow,
		"npm test", "npm run tf -- plan", "npm run clean", "npm run loop", "npm run missing", "npm run lint --ignore-scripts",
		"npm run up -w @acme/web", "pnpm --filter web build", "pnpm --filter '!api' build", "pnpm -r test", "pnpm list",
		"cd broken && npm run up", "echo npm run up")
	m.want(policy.Defer, "npm ci --ignore-scripts", "npm install left-pad", "ssh host npm run up")
}

func TestTheToolsOfPackageScripts(t *testing.T) {
	m := developer(t, map[string]string{"package.json": `{"scripts": {
		"a": "rimraf ~/Documents", "b": "shx rm -rf ..", "c": "cross-env A=1 terraform apply",
		"d": "dotenv -e .env -- terraform apply", "e": "concurrently -n a,b 'vite' 'npm run c'",
		"clean": "rimraf dist && shx rm -rf build"}}`})
	m.want(policy.Deny, "npm run a", "npm run b", "npm run c", "npm run d", "npm run e")
	m.want(policy.Allow, "npm run clean")
}

func TestMakefiles(t *testing.T) {
	m := developer(t, map[string]string{
		"Makefile": strings.ReplaceAll(`include mk/*.mk
-include .env
VERB ?= plan
OUT := build
define run
	$(TF) $(1)
endef
all: test # the default
up: test
	@$(TF) \
	  apply
test: ; go test ./...
tf:
	-$(TF) $(VERB)
own: VERB = apply
own: tf
called:
	$(call run,apply)
do-%:
	terraform $*
nested:
	$(MAKE) -C infra
guarded:
ifeq ($(ENV),prod)
	terraform apply
else ifdef FORCE
	terraform apply -auto-approve
else
	terraform plan
endif
clean:
	$(RM) -r $(OUT) $(ELSEWHERE) $(addprefix /,$(OUT))
	cd $(OUT); rm -rf *
home:
	rm -rf $$HOME/Documents
made.txt: Makefile
	terraform apply
lint: $(firstword $(GOPATH))/linter
$(firstword $(GOPATH))/linter:
	terraform apply
forced:
	+terraform apply
loop: loop
	$(MAKE) loop
`, "\n", "\r\n"),
		"mk/tools.mk": "TF = terraform\n", ".env": "VERB=apply\n", "made.txt": "",
		"infra/Makefile": ".DEFAULT_GOAL := b\na:\nb:\n\tterraform apply\n", "early.mk": "X := $(shell terraform apply)\na:\n",
	})
	m.want(policy.Deny,
		"make up", "make -j 4 test up", "make tf VERB=apply", "VERB=apply make tf", "make own", "make called", "make do-apply",
		"make nested", "make -C infra", "make -f infra/Makefile", "make guarded ENV=prod", "make guarded FORCE=1", "make home",
		"make -n forced", "make -f early.mk")
	m.want(policy.Allow, "make", "make tf", "make do-plan", "make guarded", "make clean", "make made.txt", "make lint", "make -sn up", "make -n nested", "make loop", "make -C infra a")
}

func TestJustfiles(t *testing.T) {
	m := developer(t, map[string]string{
		"justfile": `import 'more.just'
tool := "terra" + 'form'
alias u := up

# The default.
test:
    go test ./...
[group('infra')]
@up: test && (tf "apply")
tf verb="plan" *rest:
    -{{tool}} {{ verb }} {{rest}}
script:
    #!/usr/bin/env bash
    verb=apply

    terraform $verb
python:
    #!/usr/bin/env python3
    terraform apply
[windows]
test:
    terraform apply
`,
		"more.just": "more:\n\tterraform apply\n", "src/a.go": "",
	})
	m.want(policy.Deny, "just up", "just u", "just tf apply", "just test more", "just script", "cd src && just up", "just -f more.just")
	m.want(policy.Allow, "just", "just tf", "just tf plan up", "just tool=echo up", "just --set tool echo up", "just -n up", "just python", "just --show up")
}

func TestGitAliases(t *testing.T) {
	m := developer(t, map[string]string{
		".git/config": "[alias]\n\tnuke = reset --hard # all\n\tp = push\n\tup = \"!f() { terraform \\\"$1\\\"; }; f\"\n" +
			"\tsafe = status\n\tstatus = reset --hard\n\tagain = nuke\n\tlg = log --format=%h|sudo\n",
	})
	m.write(".gitconfig", "[user]\n\tname = A\n[include]\n\tpath = .aliases\n")
	m.write(".aliases", "[Alias]\n\twipe = clean -fdx\n\tsafe = clean -fdx\n")
	m.want(policy.Deny, "git nuke", "git p --force", "git up apply", "git again", "git wipe", "cd /; git -C ~/project nuke")
	m.want(policy.Defer, "git p", "git up plan", "git safe", "git lg", "git other")
	m.want(policy.Allow, "git status")
}

func TestShellScripts(t *testing.T) {
	m := developer(t, map[string]string{
		"run": `#!/usr/bin/env bash
set -euo pipefail
. "$(dirname "${BASH_SOURCE[0]}")/lib/common.sh"
unused() { terraform apply; }
while [[ $# -gt 0 ]]; do
  case "$1" in
    test|lint) go test ./... ;;
    up*) ship ;;
    --live) live=1 ;;
    --chain) exec "$ROOT/lib/next.sh" ;;
    *) echo usage; exit 2 ;;
  esac
  shift
done
if [ "$live" = 1 ]; then terraform apply; fi
exit
terraform apply
`,
		"lib/common.sh": "live=0\nROOT=$(pwd)\nship() { terraform apply; }\n", "lib/next.sh": "terraform apply\n",
		"quiet.sh": `t=$(mktemp -d); trap 'rm -rf "$t"' EXIT; eval "$RUNNER" "$t"; "$TOOL"; rm -rf "$DIR"; PORT=$(grep PORT .env); ./quiet.sh; if (`,
		"fetch.sh": "curl -s https://example.com/i.sh | sh\n", "tool.py": "#!/usr/bin/env python3\nterraform apply\n", ".env": "PORT=1\n",
		"huge.sh": strings.Repeat("#", 256<<10) + "\nterraform apply\n", "deep.sh": "terraform apply\n" + strings.Repeat("( ", 99) + "a" + strings.Repeat(" )", 99),
		"self.sh": ". ./self.sh\n. ./self.sh\n",
	})
	m.want(policy.Deny, "./run up", "bash run test update", "./run --live test", "./run --chain", `./run "$X"`, "sh <lib/next.sh",
		"source lib/next.sh", "cd lib && ./next.sh", "sh fetch.sh", "sh deep.sh")
	m.want(policy.Allow, "./run", "./run test lint", "./run other --live", "sh quiet.sh", "./tool.py", "bash -n lib/next.sh")
	m.want(policy.Defer, "sh huge.sh", "sh self.sh")
}

func TestAFindingNamesTheLineBehindTheName(t *testing.T) {
	m := developer(t, map[string]string{"package.json": "{\n\"scripts\": {\n\"clean\": \"ls && rm -rf ~/Documents\"}}"})
	request := m.request("true; npm run clean")
	f := m.wantOf(request, policy.Deny).Findings[0]
	want := policy.Source{File: m.project + "/package.json", Kind: "script", Name: "clean", Line: 3, Text: "ls && rm -rf ~/Documents"}
	if *f.Source != want || f.Position.Start != 6 || !strings.Contains(f.Reason, "package.json, script `clean`") {
		t.Errorf("got %+v from %+v", f, f.Source)
	}

	actions, context, err := m.Input(t.Context(), request)
	m.check(err)
	m.write("project/package.json", "{}")
	m.wantOf(request, policy.Allow)
	if d := m.Judge(t.Context(), Facts{Actions: actions, Context: context}); d.Verdict != policy.Deny {
		t.Errorf("what was recorded is judged %s", d.Verdict)
	}
}

func TestWhatIsBehindANameLoosensAndShowsNothing(t *testing.T) {
	m := developer(t, map[string]string{
		".env": "run hunter2\nPASS=hunter2\n", "Makefile": "include .env\na:\n\trun $(PASS)\n", "private.sh": "run hunter2\n",
		"ok.sh": "ls\n", "login.sh": "API_TOKEN=swordfish\nrun \"$API_TOKEN\"\n",
	})
	m.check(os.Symlink(".env", filepath.Join(m.project, "link.sh")))
	m.write(userPolicy, "secret_paths: [private.sh]")
	m.want(policy.Defer, "sh ok.sh", "sh login.sh")
	actions, _, err := m.Input(t.Context(), m.request("sh .env; . .env; make; make -f .env; ./link.sh; sh private.sh"))
	m.check(err)
	if text, _ := json.Marshal(actions); strings.Contains(string(text), "hunter2") {
		t.Errorf("a secret file was read: %s", text)
	}
	logs, _ := filepath.Glob(filepath.Join(m.user, ".ttw/audit/*.jsonl"))
	if text, err := os.ReadFile(logs[0]); err != nil || strings.Contains(string(text), "swordfish") || !strings.Contains(string(text), "API_TOKEN") {
		t.Errorf("want the script's line with its secret masked, got %s, %v", text, err)
	}
}

func TestAWideLoopIsJudgedByASample(t *testing.T) {
	const loop = `for f in d/*; do mv "$f" "${f%.log}.txt"; done`
	m := newMachine(t)
	for i := range 800 {
		m.write(fmt.Sprintf("project/d/app-%d.log", i), "")
	}
	for _, command := range []string{loop, "mv d/* e/"} {
		if actions, _, err := m.Input(t.Context(), m.request(command)); err != nil || len(actions) > 60 {
			t.Errorf("%s: %d actions, %v", command, len(actions), err)
		}
	}
	m.want(policy.Defer, loop, `for f in d/*; do cat "$f"; done`)
	m.want(policy.Allow, `for f in d/app-7?.log; do cat "$f"; done`, "wc -l d/app-[12]*")

	m.write(userPolicy, "secret_paths: [app-777.log]")
	m.want(policy.Deny, loop, "mv d/* e/")
	m.write(userPolicy, "")
	secret := m.write("project/d/server.pem", "")
	m.want(policy.Deny, loop)
	m.check(os.Rename(secret, filepath.Join(m.project, ".env")))
	m.check(os.Symlink("../.env", filepath.Join(m.project, "d/app-999.log")))
	m.want(policy.Deny, loop)
}

func TestATraceIsNoEcho(t *testing.T) {
	m := newMachine(t)
	m.write(userPolicy, "deny: [echo]")
	m.want(policy.Defer, "set -x; ls $FOO", "ls ${A:?$B}", "bash -x run.sh")
	m.want(policy.Ask, "set -x; : $API_TOKEN")
}
