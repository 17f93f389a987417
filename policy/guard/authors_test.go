package guard

import (
	"fmt"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/policy"
)

func TestARuleOnContentHoldsForTheShell(t *testing.T) {
	m := newMachine(t)
	m.write(userPolicy, "preset: edit")
	m.write(".ttw/policy/a.rego", "package ttw\n\ndeny contains \"no\" if contains(input.content, \"nosec\")\n")
	m.want(policy.Deny,
		"cat > a.go <<EOF\nx // nosec\nEOF", "cat <<'EOF' >> a.go\nnosec\nEOF", "echo nosec > a.go", `printf '%s\n' nosec >a.go`,
		"echo nosec | tee a.go", "tee -a a.go <<< nosec >/dev/null", "{ echo a; echo nosec; } > a.go", `x=sec; echo "no$x $(date)" &> a.go`,
		"for w in a nosec; do echo $w; done > a.go", "sh -c 'echo nosec' > a.go", "echo nosec | cat > a.go", "cat <<EOF | tee a.go\nnosec\nEOF")
	m.want(policy.Allow, "echo nosec", "echo fine > a.go; echo nosec", "{ echo nosec | wc -c; } > a.go", "echo nosec 2> a.go", "grep nosec b.go > a.go")
}

func TestARuleOnFilesHoldsForTheirFolder(t *testing.T) {
	for _, rule := range [][2]string{
		{".ttw/policy/a.rego", `package ttw
deny contains "no" if { input.op in {"write", "delete"}; data.ttw.lib.path_matches(["migrations/*.sql"]) }`},
		{userPolicy, `deny: ["Edit(**/migrations/*.sql)"]`},
	} {
		m := newMachine(t)
		m.write(rule[0], rule[1])
		m.write("project/app/db/migrations/1.sql", "")
		m.write("project/app/web/a.sql", "")
		m.want(policy.Deny, "rm -r app/db/migrations", "rm -rf app", "mv app/db old", "find app -type f -delete",
			"cp -r app/web/. app/db/migrations", "rsync -a app/web/ app/db/migrations/")
		if d := m.Decide(t.Context(), m.request("rm -r app/web")); d.Verdict == policy.Deny {
			t.Errorf("another folder: %+v", d)
		}
	}
}

func TestAnAllowOfFilesDoesNotCoverTheirFolder(t *testing.T) {
	m := newMachine(t)
	m.write(userPolicy, "allow: [rm]")
	m.write(".ttw/policy/a.rego", `package ttw
deny contains "no" if { input.op == "delete"; not data.ttw.lib.path_matches(["out/*.o"]) }`)
	m.write("project/out/a.o", "")
	m.want(policy.Deny, "rm -r out")
}

func TestAnEntryMayHaveTheHomeAnywhere(t *testing.T) {
	m := newMachine(t)
	m.write(userPolicy, `deny: ["Bash(*~/notes*)"]`)
	m.want(policy.Deny, "cat ~/notes/a", "ls -l $HOME/notes", "frob --in "+m.user+"/notes", "wc -l <~/notes/a", "echo a >>~/notes/a")
	m.want(policy.Allow, "ls notes", "wc -l <notes")
}

func TestConditionsThatMissWhatTheyMeanAreNamed(t *testing.T) {
	for condition, warning := range map[string]string{
		`lib.runs(["npm", "i"])`:                        "one way to spell `npm install`",
		`lib.runs(["git", "push", "--force"])`:          "its flags to lib.has_flag",
		`lib.runs(["git", "push"]); lib.has_flag("-f")`: "-f goes by the name --force",
		`input.program == "kubectl"; input.flags["-n"]`: "-n goes by the name --namespace",
		`not "read-only" in input.effects`:              "input.effects is left out",
		`count(input.operands) == 0`:                    "input.operands is left out",
		`input.op == "edit"`:                            `input.op is never "edit"`,
		`input.kind in {"file", "shell"}`:               `input.kind is never "shell"`,
		`input.program == "python3"`:                    `never "python3", but "python"`,
		`input.program == "/usr/bin/curl"`:              `but "curl"`,
		`input.cause == "overwrite"`:                    `input.cause is never "overwrite"`,
		`input.path == ".env"`:                          "a whole path",
		`startswith(input.path, "~/")`:                  "a whole path",
		`input.method == "post"`:                        "in capitals",
		`input.host == "https://a.test"`:                "use lib.touches_site",
		`lib.path_matches("*.sql")`:                     "takes a list",
		`lib.path_matches(["$HOME/a"])`:                 "write ~/",
		`lib.has_flag("--namespace=prod")`:              "has no value in it",
		`input.flags["--namespace"] == "prod"`:          `write "prod" in input.flags["--namespace"]`,
		`input.program in {"curl", "frob"}; input.method == "POST"; startswith(input.path, "/srv"); "a" in input.flags["--b"]`: "",
		`lib.runs(["npm", "install"]); input.op == "read"`:                                                                     "",
		`lib.runs(["make", "deploy"]); lib.has_flag("-x")`:                                                                     "",
		`input.effects; not "read-only" in input.effects`:                                                                      "",
	} {
		m := newMachine(t)
		m.write(".ttw/policy/a.rego", "package ttw\nimport data.ttw.lib\ndeny contains \"no\" if { input.dir == \"/\"; "+condition+" }\n")
		got := strings.Join(m.want(policy.Allow, "ls").Warnings, "\n")
		if warning == "" && got != "" || warning != "" && (!strings.Contains(got, "a.rego:3: ") || !strings.Contains(got, warning)) {
			t.Errorf("%s: want the warning %q, got %q", condition, warning, got)
		}
	}
	m := newMachine(t)
	m.write(".ttw/policy/a.rego", `package ttw
deny contains "no" if data.ttw.lib.runs(["npm", "i"])`)
	m.want(policy.Deny, "npm i left-pad")
}

func TestNothingIsAllowedPastALimitOnScriptsAndTasks(t *testing.T) {
	const last = "terraform apply"
	padding := strings.Repeat("# padding\n", 30_000)
	files := map[string]string{
		"big/Makefile":     padding + "up:\n\t" + last + "\n",
		"big/justfile":     padding + "up:\n  " + last + "\n",
		"big/package.json": fmt.Sprintf(`{"description": %q, "scripts": {"up": %q}}`, padding, last),
		"big/up":           "#!/bin/sh\n" + padding + last + "\n",
		"big/tool":         "\x7fELF" + padding,
		"long.sh":          "for a in $(ls); do :; done\n",
		"s20.sh":           last + "\n",
		"inc/m20.mk":       "up:\n\t" + last + "\n",
		"chain/Makefile":   "t99:\n\t" + last + "\n",
		"values/Makefile":  "v99 = " + last + "\nup:\n\t$(v0)\n",
	}
	for i := range 1200 {
		files["long.sh"] += fmt.Sprintf("echo %d\n", i)
	}
	files["long.sh"] += last + "\n"
	for i := range 99 {
		files["chain/Makefile"] += fmt.Sprintf("t%d: t%d\n", i, i+1)
		files["values/Makefile"] += fmt.Sprintf("v%d = $(v%d)\n", i, i+1)
	}
	for i := range 20 {
		files[fmt.Sprintf("s%d.sh", i)] = fmt.Sprintf("sh s%d.sh\n", i+1)
		files[fmt.Sprintf("inc/m%d.mk", i)] = fmt.Sprintf("include m%d.mk\n", i+1)
	}
	m := developer(t, files)
	m.want(policy.Defer, "make -C big up", "cd big && just up", "cd big && npm run up", "big/up", "sh big/up", "sh long.sh", "sh s0.sh",
		"make -C inc -f m0.mk up", "make -C chain t0", "make -C values up")
	m.want(policy.Deny, "sh s15.sh", "make -C inc -f m15.mk up", "make -C chain t90")
	m.want(policy.Allow, "big/tool")
}

func TestAGitHookIsTheProjectsCode(t *testing.T) {
	m := newMachine(t)
	m.write(userPolicy, "preset: edit")
	m.want(policy.Allow, "git commit -m a")
	m.write("project/.git/config", "[core]\n\thooksPath = .husky/_\n")
	m.write("project/.husky/_/pre-commit", "")
	m.want(policy.Defer, "git commit -m a", "git -C . commit -am a")
	m.want(policy.Allow, "git add .", "git status")
	m.write(userPolicy, "preset: develop")
	m.want(policy.Allow, "git commit -m a", "git commit --amend --no-edit", "git merge topic")
}
