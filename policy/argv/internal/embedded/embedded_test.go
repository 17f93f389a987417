package embedded

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func check(t *testing.T, read func(string) Facts, harmless []string, others map[string]Facts) {
	t.Helper()
	for _, program := range harmless {
		others[program] = Facts{}
	}
	others[strings.Repeat(" ", MaxSize+1)] = Facts{Opaque: true}
	for program, want := range others {
		if diff := cmp.Diff(want, read(program)); diff != "" {
			t.Errorf("%.80q (-want +got):\n%s", program, diff)
		}
	}
}

func TestSed(t *testing.T) {
	check(t, Sed, []string{
		"", "1,20p", "$!N;0~2d", "/w a/,+3 { s/e/w b/gI; p }", `\,a/b,Id`, `s/[/]\/w/e/`, "s|[[:alpha:]|]|w|2", "y/we/ew/",
		"1i w a; e b", "a\\\nw a\\\nw b", ":e;N;$!be", "# w a", "5q;l 3;=",
	}, map[string]Facts{
		"w a; b":             {Writes: []string{"a; b"}},
		"/x/{s/a/b/gw c\n}":  {Writes: []string{"c"}},
		"a text\nW a":        {Writes: []string{"a"}},
		"a text\\\\\nw a":    {Writes: []string{"a"}},
		":x;w a":             {Writes: []string{"a"}},
		"s/a/[/;w b]":        {Writes: []string{"b]"}},
		"$r a\nRb":           {Reads: []string{"a", "b"}},
		"1e ls":              {Runs: []string{"ls"}},
		"e":                  {RunsUnknown: true},
		"s/a/b/ e":           {RunsUnknown: true},
		"s/a/b":              {Opaque: true},
		"k":                  {Opaque: true},
		"a\\\\\nw a\n":       {Writes: []string{"a"}},
		"s/a/b/;s/[/]/c/w d": {Writes: []string{"d"}},
	})
}

func TestAwk(t *testing.T) {
	check(t, Awk, []string{
		"{print $1}", "$3 > 5 || NR >= 2 { print ($1 > 2), $2/3 }", `/a|b>system/ { print "a > b | system" }`, "{ n = $1 / 2 } # | system",
		"{ print; if (a > b) n++ }", "{ while ((getline line) > 0) n++ }", `$1 ~ /[a\/]|b/`, "{ print 1e3\n a > b }",
	}, map[string]Facts{
		`{ print $1, $2 >> "a" }`:          {Writes: []string{"a"}},
		"{ print 1,\n 2 > \"a\" }":         {Writes: []string{"a"}},
		`{ x = 4 / 2; print > "a"; y/=2 }`: {Writes: []string{"a"}},
		`{ print > "a" $1 }`:               {Opaque: true},
		`{ printf("%s") > $1 }`:            {Opaque: true},
		`{ getline x < "a" }`:              {Reads: []string{"a"}},
		`{ getline $1 < "a" }`:             {Opaque: true},
		`{ system("ls") }`:                 {Runs: []string{"ls"}},
		`{ print | "sort" }`:               {Runs: []string{"sort"}},
		`BEGIN { "date" | getline d }`:     {Runs: []string{"date"}},
		`{ x "date" | getline }`:           {RunsUnknown: true},
		`{ system("ls " $1) }`:             {RunsUnknown: true},
		`{ print ENVIRON["A"] }`:           {Variables: []string{"A"}},
		`{ for (k in ENVIRON) print k }`:   {ReadsEnv: true},
		`BEGIN { ARGV[1] = "a" } 1`:        {Opaque: true},
		`{ f = "sys" "tem"; @f("a") }`:     {Opaque: true},
		`{ if (a) /"/; system("a"); /"/ }`: {Opaque: true},
		`/[/]/ > 1`:                        {Opaque: true},
	})
}

func TestJq(t *testing.T) {
	check(t, Jq, []string{".", ".env", `{env: "env"} | .spec.env[]`, `.a | "import"`}, map[string]Facts{
		"env":                  {ReadsEnv: true},
		`"\($ENV | keys)"`:     {ReadsEnv: true},
		"{$ENV}":               {ReadsEnv: true},
		"def f: env[.a]; f":    {ReadsEnv: true},
		"env.A, $ENV.B":        {Variables: []string{"A", "B"}},
		`import "a" as $a; $a`: {Opaque: true},
		"env |":                {Opaque: true},
		"1 # \\\n, env":        {Opaque: true},
	})
}

// fuzz checks that any program is read to its end, and that a file which it is said to use is named in it.
func fuzz(f *testing.F, read func(string) Facts, seed string) {
	f.Helper()
	f.Add(seed)
	f.Fuzz(func(t *testing.T, program string) {
		facts := read(program)
		for _, name := range append(facts.Reads, facts.Writes...) {
			if !strings.Contains(program, name) && !strings.Contains(program, `\`) && strings.ToValidUTF8(program, "") == program {
				t.Fatalf("%q is not in %q", name, program)
			}
		}
	})
}

func FuzzSed(f *testing.F) { fuzz(f, Sed, "1,/a/!{s/[[:alpha:]/]/b/gw c\n};a\\\nb\n:l;r d") }
func FuzzAwk(f *testing.F) {
	fuzz(f, Awk, `/[a]/ { print $1/2 > "a"; getline b < "c"; "d" | getline }`)
}
func FuzzJq(f *testing.F) { fuzz(f, Jq, `def f: env.A; {$ENV} | "\(f)"`) }
