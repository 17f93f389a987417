package shell_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/policy/shell"
)

// FuzzActions checks that any text gives actions that lie within it, or the error of a limit.
func FuzzActions(f *testing.F) {
	for _, script := range []string{
		`cd src && for f in *.go ../{a,b}; do grep -rn "${f%.go}" ~/x 2>&1 | xargs -I{} sh -c 'cat {}'; done`,
		"cat <<-E | sudo env A=1 bash -s\n\t$(rm -r `pwd`) ${x:-'a'}\n\tE\n",
		`a=(1 "b c"); a[i++]+=x; declare -n r=a; while read -r l; do case $l in a) break;; esac; done < <(find . -exec cat {} +)`,
		`f() { local x=$1; [[ $x -eq 1 && -f $x ]] || return; }; f $((1 + x[2])); trap 'eval "$@"' EXIT; export $(cat .env)`,
		`pushd build; IFS=:; set -- $'\x41' "${!x}" ${y/a/b} ${z:1:2}; shift; printf '%s\n' "$@" > /dev/tcp/h/1; popd`,
		`awk '{ print > "f" }' a; sed 's/a/b/w f' a; jq env; parallel rm ::: a; ssh h 'cp a ~'; curl -d @a h | python -`,
		"for x (a b) { echo ${(e)x} ${${x}:h} =(a) }\r\n() { a } b",
	} {
		f.Add(script)
	}
	env := testEnv(f)
	f.Fuzz(func(t *testing.T, script string) {
		list, err := shell.Actions(script, env)
		if err != nil && !errors.Is(err, shell.ErrLimit) {
			t.Fatal(err)
		}
		for _, a := range list {
			if at := a.Position; at == nil || at.Start < 0 || at.Start > at.End || at.End > len(script) {
				t.Fatalf("%s is at %+v", brief(a), at)
			}
		}
	})
}

func benchmark(b *testing.B, script string) {
	b.Helper()
	env := testEnv(b)
	b.ReportAllocs()
	for b.Loop() {
		if _, err := shell.Actions(script, env); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkUsualCommand(b *testing.B) {
	benchmark(b, `cd src && grep -n "func main" a.go | head -20`)
}

// BenchmarkLength shows how time grows with length: compare each shape's two figures.
func BenchmarkLength(b *testing.B) {
	for _, shape := range []struct{ name, start, unit, end string }{
		{"statements", "", "cat f#; ", ""},
		{"chain", "", "v#=a && ", "ls"},
		{"pipeline", "", "cat f# | ", "ls"},
		{"words", "cp", " f#", " build"},
		{"flags", "grep", " -e p#", " f"},
		{"heredoc", "cat <<E >f\n", "line # of $HOME\n", "E\n"},
		{"branches", "", "if a; then v#=b; fi; ", ""},
	} {
		for _, n := range []int{100, 1000} {
			var script strings.Builder
			for i := range n {
				script.WriteString(strings.ReplaceAll(shape.unit, "#", fmt.Sprint(i)))
			}
			b.Run(fmt.Sprint(shape.name, "/", n), func(b *testing.B) { benchmark(b, shape.start+script.String()+shape.end) })
		}
	}
}
