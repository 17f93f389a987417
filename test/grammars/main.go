// Command grammars compares the built-in grammars with what the programs say of
// themselves. README.md describes the check. Run it in this folder:
//
//	go run . [-read DIR] [-lacking] [PROGRAM...]
package main

import (
	"flag"
	"fmt"
	"os"
	"slices"

	"github.com/terminal-to-web/ttw/policy/argv"
)

const bundle = "../../bundles/default"

func main() {
	installed := flag.String("read", "", "first take the snapshot anew, from the programs that install.sh put in this `folder`")
	lacking := flag.Bool("lacking", false, "with -read, list the flags that rule out allow because the grammar lacks them")
	flag.Parse()
	if err := run(*installed, *lacking, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "grammars:", err)
		os.Exit(1)
	}
}

func run(installed string, lacking bool, only []string) error {
	grammars, err := argv.Open(os.DirFS(bundle))
	if err != nil {
		return err
	}
	sources, err := loadSources()
	if err != nil {
		return err
	}
	if len(only) > 0 {
		sources = slices.DeleteFunc(sources, func(s source) bool { return !slices.Contains(only, s.Program) })
	}
	if installed != "" {
		if err := takeSnapshots(grammars, sources, installed, lacking); err != nil {
			return err
		}
	}
	problems, err := check(grammars, sources)
	if err != nil {
		return err
	}
	for _, f := range problems {
		fmt.Println(f)
	}
	if len(problems) > 0 {
		return fmt.Errorf("%d problems: fix the grammar, or, if it is right, say why in accepted.yaml", len(problems))
	}
	fmt.Printf("%d grammars agree with their programs\n", len(programsOf(sources)))
	return nil
}
