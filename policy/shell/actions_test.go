package shell_test

import (
	"slices"
	"strings"
	"testing"
)

// example is a script and what must be among its actions, as brief writes
// them and joined by " | ". One that starts with "no " must not be.
type example struct{ script, want string }

func check(t *testing.T, examples []example) {
	t.Helper()
	for _, e := range examples {
		got := briefs(actions(t, e.script))
		for want := range strings.SplitSeq(e.want, " | ") {
			absent, negated := strings.CutPrefix(want, "no ")
			switch {
			case want == "all known" && !strings.Contains(strings.Join(got, ""), " ?"):
			case negated && !slices.Contains(got, absent):
			case !negated && slices.Contains(got, want):
			default:
				t.Errorf("%q: want %q, got:\n\t%s", e.script, want, strings.Join(got, "\n\t"))
			}
		}
	}
}

func TestEveryNodeIsWalked(t *testing.T) {
	for _, place := range []string{
		"@", "a; @", "a && @", "a || @", "a | @", "a |& @", "@ &", "! @", "(@)", "{ @; }", "time @", "coproc @",
		"if @; then a; fi", "if a; then @; fi", "if a; then b; elif @; then c; fi", "if a; then b; else @; fi",
		"while @; do a; done", "until a; do @; done", "for i in a; do @; done", "for i in $(@); do a; done", "for i; do @; done",
		"for i in; do @; done", "for ((i=$(@);;)); do a; done", "for ((;;)); do @; done", "select i in a; do @; done",
		"case $(@) in a) ;; esac", "case a in $(@)) ;; esac", "case a in b) @;; esac", "f() { @; }", "function f { @; }; f",
		"[[ $(@) ]]", "[[ a == $(@) ]]", "[[ a =~ $(@) ]]", "[[ ! ( -f $(@) ) ]]", "[[ a == +($(@)) ]]",
		"(( $(@) ))", "a $(( 1 + $(@) ))", "a $[$(@)]", "let x=$(@)", "a $(@)", "a `@`", `a "$(@)"`, `a $"$(@)"`,
		"a <(@)", "a >(@)", "a > >(@)", "a < $(@)", "a <<< $(@)", "a <<E\n$(@)\nE", "a <<-E\n\t`@`\n\tE", "{ a; } > $(@)",
		"a ${x:-$(@)}", "a ${x:+$(@)}", "a ${x:=$(@)}", "a ${x:?$(@)}", "a ${x#$(@)}", "a ${x/$(@)/b}", "a ${x/b/$(@)}",
		"a ${x:$(@)}", "a ${x:0:$(@)}", "a ${x[$(@)]}", "a {b,$(@)}", "x=$(@)", "x=$(@) a", "x=($(@))", "x[$(@)]=1",
		"x=([$(@)]=1)", "export x=$(@)", "declare -a x=($(@))", "local $(@)", "exit; @", "a # b \\\n@", "a\r\n@\r\n",
		// Bash runs these too, although they look like text.
		`a "${x:-'$(@)'}"`, "a <<E\n${x:-'$(@)'}\nE", "a <<E\nE\\\n\n@\nE", "a <<E\n${x:-\nE\n@\n}\nE", "a\r#; @", "a \\\r\n@",
		"x='y[$(@)]'; a $((x))", "x='y[$(@)]'; z=x; ((z))", "x='y[$(@)]'; [[ $x -eq 1 ]]", "x='y[$(@)]'; a ${!x}",
		"x='y[$(@)]'; a ${z:x}", "[ -v 'y[$(@)]' ]", "[[ -v 'y[$(@)]' ]]", "printf -v 'y[$(@)]' a", "read 'y[$(@)]'",
		"unset 'y[$(@)]'", "declare 'y[$(@)]=1'", "declare -a 'y=($(@))'", "let 'y[$(@)]'", `\let 'y[$(@)]'`,
		"RANDOM='y[$(@)]'", "declare -i n; n='y[$(@)]'", "declare -i n='y[$(@)]'", "for OPTIND in 'y[$(@)]'; do a; done",
		"trap '@' EXIT", "PS4='$(@)'", "env UID='y[$(@)]' a", "f() { trap 'f; @' EXIT; }; f", "f() { trap '@' EXIT; }", "alias a='@'", "mapfile -C '@' x",
		"a $(b <<'E'\nE)\n@\nE\n)", "a `b '`; @; `'`", "a `b # \\\n'\n@\n'`", "a `b \\`@\\``", "x=(a)#; @", "time -- @",
		// Around a syntax error, and in zsh.
		"@\necho \"a", "! ! a\n@", "for i (a b) @", "repeat 2 @", "() { @ }", "{ a } always { @ }", "a =(@)", "a ${$(@)}",
	} {
		check(t, []example{{strings.ReplaceAll(place, "@", "rm x"), "delete /p/x"}})
	}
}

func TestTextIsNotCode(t *testing.T) {
	for _, script := range []string{
		"echo 'rm x'", "echo '$(rm x)'", `echo "\$(rm x)"`, "# rm x", "cat <<'E'\n$(rm x)\nE", "cat <<\\E\n`rm x`\nE",
		"cat > f <<E\nrm x\nE", "grep 'rm x' f", "echo rm x | cat", "x='rm x'", "echo ${y:-'$(rm x)'}", "command -v rm x",
	} {
		check(t, []example{{script, "no delete /p/x | all known"}})
	}
}

func TestVariables(t *testing.T) {
	check(t, []example{
		{`d=/tmp/x; rm "$d"`, "delete /tmp/x | all known"},
		{`d=a; d=b; rm $d`, "delete /p/b | no delete /p/a"},
		{`d=a; x && d=b; rm $d`, "delete /p/a | delete /p/b"},
		{`if x; then d=a; else d=b; fi; rm $d`, "delete /p/a | delete /p/b | all known"},
		{`if x; then d=a; fi; rm "$d"`, "delete /p/a | delete  ?path"},
		{`d=a; case x in 1) d=b;& 2) rm $d;; esac`, "delete /p/a | delete /p/b"},
		{`d=a; (d=b); d=c | x; d=e & rm $d`, "rm a | no rm b | no rm c | no rm e"},
		{`d=a; d=b rm $d; rm $d/1`, "rm a | rm a/1 | no rm b | no rm b/1"},
		{`d=a; d=b :; rm $d`, "rm a | rm b"},
		{`d=a; e=; d=b $e; rm $d`, "rm b"},
		{`d=a; d=b >$d`, "write /p/a | write /p/b"},
		{`d=a; d+=b; export e=$d; rm $e`, "rm ab"},
		{`d=a; read d; rm "$d"`, "delete  ?path | no rm a"},
		{`d=a; printf -v d b; rm "$d"`, "delete  ?path"},
		{`d=a; printf %n d; rm "$d"`, "delete  ?path"},
		{"d=a\n: $((1/0)); d=b\nrm $d", "rm a | rm b"},
		{"d=a\nUID=1 d=b\nrm $d", "rm a | rm b"},
		{"d=a\nn=$((1+2)); d=${d%a}b\nrm $d", "rm b | no rm a"},
		{`d=a; select x in 1; do d=b; done; rm $d`, "rm a | rm b"},
		{`rm "$(echo a <gone)"`, "delete  ?path"},
		{`rm "$(timeout 1 echo a)"`, "delete  ?path"},
		{`d=; rm 1$d ${d:=a} 2$d`, "rm 1 a 2a"},
		{`d=a; unset d; rm $d/x`, "delete /x"},
		{`d=; : ${d:=b}; rm $d`, "rm b"},
		{`d=a; ((d=1)); rm "$d"`, "delete  ?path"},
		{`d=a; x {d}>f; rm "$d"`, "delete  ?path"},
		{`d=a; declare -n r=d; r=b; rm "$d"`, "delete  ?path"},
		{`d=a; read "$n"; rm "$d"`, "delete  ?path"},
		{`readonly d=a; d=b; rm "$d"`, "rm a"},
		{`declare -u d; d=a; rm "$d"`, "delete  ?path"},
		{`d=a; local d=b; rm $d`, "rm a"},
		{`d=a; eval d=b; rm $d`, "rm b | no rm a"},
		{`d=a; f() { d=b; }; f; rm $d`, "rm b"},
		{`d=a; f() { local d=b; }; f; rm $d`, "rm a"},
		{`d=a; f() { d=b; return; d=c; }; f; rm $d`, "rm b"},
		{`d=a; f() { :; } && d=b; rm $d`, "rm b"},
		{`f() { rm "$2"; }; f a b`, "rm b | no delete  ?path"},
		{`set -- a b; shift; rm "$@"`, "rm b"},
		{`a=(x y); a+=(z); a[0]=w; rm "${a[@]}" ${a[1]}`, "rm w y z y"},
		{`IFS=,; c=rm,a; $c`, "rm a"},
		{`IFS=, read x; c='rm a'; $c`, "rm a"},
		{`f=a/b.go; rm ${f%.go} ${f##*/} ${f/a/c} ${f:2:1}`, "rm a/b b.go c/b.go b"},
		{`n=2; rm $((n+1))`, "rm 3"},
		{`rm ${TMPDIR:-/tmp}/x`, "delete /tmp/x | all known"},
		{`rm "${X:-y}"`, "delete /p/y | delete  ?path"},
		{`rm "/tmp/a/$x"`, "delete /tmp/a ?path"},
		{`HOME=/etc; rm ~/x`, "delete /etc/x"},
		{`t=$(mktemp -d); rm "$t"`, "delete /tmp/tmp.XXXXXXXXXX"},
		{`t=$(mktemp -d /p/r.XXXX); rm "$t"`, "delete /p/r.XXXX"},
		{`t=$(mktemp -d /p/missing/r.XXXX); rm "$t"`, "delete  ?path"},
		{`$(echo rm) "$(pwd)/a" $(printf %s b)`, "rm /p/a b"},
		{`f=a/../b/c/; rm "$(dirname $f)" $(basename $f) $(dirname d) $(dirname /e)`, "rm a/../b c . /"},
		{`cd src; rm "$(git rev-parse --show-toplevel)"`, "delete /p | all known"},
		{`rm "$(echo a >/dev/null)"`, "delete  ?path"},
		{`trap 'rm "$t"' EXIT; t=a`, "rm a"},
		{`d=a; sh -c 'rm "$d"'`, "delete  ?path"},
		{`export d=a; sh -c 'rm "$d" "$1"' sh b`, "rm a b | all known"},
		{`d=a sh -c 'rm $d'; env e=b sh -c 'rm $e'`, "rm a | rm b | all known"},
		{`export d=a; env -i sh -c 'rm "$d"'`, "delete  ?path"},
	})
}

func TestLoops(t *testing.T) {
	check(t, []example{
		{`for f in a b; do rm $f; done`, "rm a | rm b | all known"},
		{`for f in src/*.go; do cat "$f"; done`, "read /p/src/a.go | read /p/src/b.go | all known"},
		{`for f in $(x); do rm "$f"; done`, "delete  ?path"},
		{`for f in $(find src); do cat $f; done`, "read /p/src/* | all known"},
		{`d=a; while x; do rm $d; d=b; done`, "rm a | rm b | all known"},
		{`d=a; while x; do rm "$d"; d=$d/..; done`, "rm a | rm a/.. | delete  ?path"},
		{`for i in 1 2; do d=a; break; d=b; done; rm $d`, "rm a"},
		{`for i in 1; do for j in 1; do d=a; break 2; done; d=b; done; rm $d`, "rm a"},
		{`d=c; for i in 1 2; do rm $d; d=a; continue; d=b; done`, "rm a"},
		{`i=0; while [ $i -lt 9 ]; do i=$((i+1)); done; for ((j=0;j<i;j++)); do echo $j; done`, "all known"},
		{`for i in {1..100000}; do echo $i; done`, "all known"},
		{`while x; do cd sub; done; rm a`, "delete /p/a | delete /p/sub/a | delete  ?path"},
	})
}

func TestFolders(t *testing.T) {
	check(t, []example{
		{"cd build && rm out", "delete /p/build/out | no delete /p/out"},
		{"cd build; rm out", "delete /p/build/out | no delete /p/out"},
		{"cd gone; rm out", "delete /p/gone/out | delete /p/out"},
		{"set -e; cd gone; rm out", "delete /p/out"},
		{"rmdir build; cd build; rm out", "delete /p/out"},
		{"cd build <gone; rm out", "delete /p/out"},
		{"cd gone || exit; rm out", "delete /p/gone/out | no delete /p/out"},
		{"cd gone || rm out", "delete /p/out | no delete /p/gone/out"},
		{"(cd src); rm a", "delete /p/a | no delete /p/src/a"},
		{"cd; rm a", "delete /home/u/a"},
		{"cd src; cd -; rm a $OLDPWD/b $PWD/c", "delete /p/a | delete /p/src/b | delete /p/c"},
		{"pushd src; rm a; popd; rm b", "delete /p/src/a | delete /p/b | all known"},
		{"popd; rm b", "delete  ?path"},
		{"command cd src && builtin cd deep && rm a", "delete /p/src/deep/a"},
		{"noglob cd src; rm a", "delete /p/src/a | delete /p/a"},
		{"chdir src; rm a", "delete /p/src/a | delete /p/a"},
		{"cd -n src; rm a", "delete /p/a"},
		{"pushd src; dirs -c; popd; rm a", "delete /p/src/a"},
		{"trap 'rm a' EXIT; cd src; exit", "delete /p/src/a"},
		{"env cd src; rm a", "delete /p/a"},
		{`cd "$x" && rm a /b`, "delete  ?path | delete /b"},
		{"cd home && rm ../a", "delete /home/a"},
		{"cd home && cd .. && rm a", "delete /p/a"},
		{"cd -P home && cd .. && rm a", "delete /home/a | no delete /p/a"},
		{"CDPATH=/home; cd u && rm a", "delete /home/u/a"},
		{"cd() { :; }; cd src && rm a", "delete /p/a"},
		{"env -C src rm a", "delete /p/src/a"},
	})
}

func TestPaths(t *testing.T) {
	check(t, []example{
		{"cat .e* key ~/notes $HOME/../v ~root/a ~w/a", "read /p/.env | read /home/u/.ssh/id_rsa | read /home/u/notes | read /home/v | read /root/a | read /home/w/a"},
		{"cat * '~' \"*\"", "no read /p/.env | read /p/README.md | read /p/~ | read /p/*"},
		{"cat .[e]n? src/*/*.go ~/.s*/id_rsa", "read /p/.env | read /p/src/deep/c.go | read /home/u/.ssh/id_rsa"},
		{"cat **/.env **/c.go", "read /p/.env | read /p/src/deep/c.go"},
		{"shopt -s dotglob; cat *", "read /p/.env"},
		{"cat .@(env)", "read /p/.env | : ?word"},
		{"cat none*", "read /p/none* | all known"},
		{"cat home/../v loop", "read /home/v | read /p/loop"},
		{"cat /proc/self/cwd/.env /proc/self/root/etc/passwd /dev/stdin", "read /p/.env | read /etc/passwd | read /dev/stdin"},
		{"rm -r home", "delete /p/home/**"},
		{"rm -r home/", "delete /home/u/**"},
		{"ln -s ~ h; rm -r h/", "read /home/u | write /p/h | delete /home/u/**"},
		{"cp .env build", "read /p/.env | write /p/build/.env"},
		{"cp -r src out", "read /p/src/** | write /p/out/**"},
		{"mv src /tmp", "read /p/src/** | delete /p/src/** | write /tmp/src/**"},
		{"x <a >b >>c 2>&1 &>d <>e >&f 3>&-", "read /p/a | write /p/b | write /p/c | write /p/d | read /p/e | write /p/e | write /p/f | no write /p/1 | no write /p/-"},
		{"echo 3<a >/dev/fd/3", "write /dev/fd/3 ?path"},
		{"echo 1<a >/dev/stdout", "write /dev/stdout ?path"},
		{"echo 2>&1 >/dev/stderr", "all known"},
		{"cat </dev/tcp/h/80", "GET tcp://h:80"},
		{"diff <(ls) -", "no read /dev/fd/63 | no read /p/-"},
		{"dd if=~/notes of=/tmp/x", "read /home/u/notes | write /tmp/x"},
		{"grep --file=~/notes a", "read /home/u/notes"},
		{"export $(grep -v '^#' .env | xargs)", "use /p/.env | no read /p/.env"},
		{"export $(<.env)", "use /p/.env"},
		{"env $(cat .env) rm a", "use /p/.env | no read /p/.env | delete /p/a"},
		{"source <(grep A .env)", "use /p/.env | no read /p/.env"},
		{"{ export $(head -n 0); cat; } <.env", "read /p/.env"},
		{"cat " + strings.Repeat("./", 2046) + "key", "read /home/u/.ssh/id_rsa"},
		{"cat /dev/fd/../cwd/../../p/a", "no read /p/a"},
		{"env $(cat .env)", "read /p/.env"},
		{"export $(cat .env | xargs -t)", "read /p/.env"},
		{"export $(cat .env | tee f)", "read /p/.env"},
		{"export $(cat .env >&2)", "read /p/.env"},
		{"x=$(cat .env)", "read /p/.env"},
	})
}

func TestWrappers(t *testing.T) {
	for _, script := range []string{
		"sudo -u root -- rm 'a b'", "env -u X A=1 rm 'a b'", "timeout -k 1 5 rm 'a b'", "nice -n 5 nohup rm 'a b'",
		"command -p rm 'a b'", "exec rm 'a b'", "/usr/bin/time -v rm 'a b'", `\rm 'a b'`, "busybox rm 'a b'", "npx -y rm 'a b'",
		`bash -lc "rm 'a b'"`, `zsh -o pipefail -c 'rm "$1"' _ 'a b'`, `eval "rm 'a b'"`, `eval rm "'a b'"`, `watch -n1 "rm 'a b'"`,
		"sh <<E\nrm 'a b'\nE", "cat <<E | bash -s x\nrm 'a b'\nE", `sh <<< "rm 'a b'"`, `echo "rm 'a b'" | sh -`,
		`printf '%s\n' "rm 'a b'" | sh`, `source <(echo "rm 'a b'")`, `sh < <(echo "rm 'a b'")`, `exec <<< "rm 'a b'"; sh`,
		`su -c "rm 'a b'" root`, `flock f -c "rm 'a b'"`, `env -S "rm 'a b'"`, `find . -exec rm 'a b' \;`, "xargs rm 'a b'",
		"echo a b | xargs -I% rm %", "parallel rm ::: 'a b'", `parallel ::: "rm 'a b'"`, `parallel -q sh -c 'rm "{}"' ::: 'a b'`,
		`awk 'BEGIN { system("rm \"a b\"") }'`, `sed "e rm 'a b'" f`, "$x rm 'a b'", `"$x"/rm 'a b'`, "RM 'a b'", "npx rm@5 'a b'", "rm.exe 'a b'",
	} {
		check(t, []example{{script, "delete /p/a b"}})
	}
	check(t, []example{
		{"ssh -p 2 h 'cd /x && rm -r ~/y z'", "remote delete ~/y/** | remote delete /x/z/**"},
		{"ssh h <<E\ncat .e*\nE", "remote cat .e* | no read /p/.env"},
		{"find src -name '*.go' -exec grep a {} +", "read /p/src/* | all known"},
		{"find src | grep -v b | xargs cat", "read /p/src/* | all known"},
		{"find src | grep -o b | xargs cat", "read  ?path"},
		{"find src -printf a | xargs cat", "read  ?path"},
		{"find src | xargs -a list cat", "read  ?path"},
		{"find src -exec uniq {} +", "write /p/src/*"},
		{"find src -exec cat {}/../.. ';'", "read  ?path"},
		{"echo a/b | { read -n 1; xargs cat; }", "read /p/a/b | read  ?path"},
		{"echo a/b | xargs cat $(head -c 1 >&2)", "read  ?path"},
		{"echo a | { exec <f; xargs cat; }", "read  ?path"},
		{`awk '{ print|"sort" }'`, `awk { print|"sort" } ?script`},
		{"find -delete", "delete /p/*"},
		{"ls | xargs rm -r", "delete /** ?path"},
		{"ls | xargs -I{} sh -c 'rm -r {}'", "sh -c rm -r {} ?word | delete /** ?path"},
		{"parallel sed -n {} f ::: p 'w x'", "write /p/x"},
	})
}

func TestWhatIsHidden(t *testing.T) {
	check(t, []example{
		{"$x a", "$x a ?program"},
		{`eval "$x"`, "eval $x ?word ?code"},
		{`sh -c "rm a; $x"`, "sh -c rm a; $x ?code | delete /p/a"},
		{"base64 -d f | sh", "sh ?code"},
		{"sh 3<f /dev/fd/3", "sh /dev/fd/3 ?code"},
		{"cat f | python3", "python3 ?code"},
		{"echo ${x@P}", ": ?code"},
		{"echo {$,}{x}", ": ?code"},
		{"echo ${x:-<(a)}", ": ?code"},
		{"echo >&'$(a)'", ": ?code"},
		{"echo \"$\\\n(a)\"", ": ?syntax"},
		{"cat <<E\n$\\\n(a)\nE", ": ?syntax"},
		{"cat <<$'\\x45'\nE\na\n\\x45", ": ?syntax"},
		{`echo "${x:-"$"(a)}"`, ": ?code"},
		{"[[ a =~ (<(b)) ]]", ": ?code"},
		{": {y['$(a)']}>&2", ": ?arithmetic"},
		{"f() { f; }; f", ": ?code"},
		{"echo $((x))", ": ?arithmetic"},
		{`[ "$a" "$b" ]`, "[ $a $b ] ?word"},
		{`[ "$a" = "$b" ] && [ -n "$a" ]`, "all known"},
		{`grep "$x" f`, "grep $x f ?word"},
		{`grep -e "$x" f; echo $x`, "all known"},
		{"grep -e $x f", "grep -e $x f ?word"},
		{"d=a/b; ls $d:h", ": ?word"},
		{"ls() { :; }; ls", "ls ?redefined"},
		{"alias ls=x; ls", "ls ?redefined"},
		{"hash -p x ls; ls", "ls ?redefined"},
		{"trap 'cd /' DEBUG", "trap cd / DEBUG ?redefined"},
		{"BASH_CMDS[ls]=x", ": ?variable"},
		{"set -k", "set -k ?variable"},
		{"set -euo pipefail", "all known"},
		{"ls; echo 'a", "ls | : ?syntax"},
		{"l\x00s", ": ?syntax"},
		{"ls\r\npwd\r\n", "ls | pwd | all known"},
	})
}

func TestDownloadedCode(t *testing.T) {
	const get = "cat </dev/tcp/h/80"
	check(t, []example{
		{get + " | sh", "sh downloaded ?code"},
		{get + " | tee f | sudo bash -s", "bash -s downloaded ?code"},
		{get + " | python3 -", "python3 - downloaded ?code"},
		{get + " > >(sh)", "sh downloaded ?code"},
		{"bash <(" + get + ")", "bash /dev/fd/63 downloaded ?code"},
		{"x=$(" + get + `); echo "$x" | sh`, "sh downloaded ?code"},
		{`eval "$(` + get + `)"`, "eval $(" + get + ") downloaded ?word ?code"},
		{get + " | python3 -m json.tool", "all known"},
		{get + " | sh f.sh", "all known"},
		{get + "; echo ls | sh", "all known"},
	})
}
