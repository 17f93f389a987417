package main

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/terminal-to-web/ttw/cmd/ttw-guard/internal/scaffold"
	"github.com/terminal-to-web/ttw/policy/guard"
)

func initCmd() *cobra.Command {
	var forUser bool
	cmd := &cobra.Command{
		Use:   "init [DIR]",
		Short: "Write an example policy, with tests for stock OPA and a CI workflow",
		Long: "Init writes to DIR, or to the project's .ttw/policy. It replaces none of your files;\n" +
			"run it again after an upgrade to renew the library and the fixtures.",
		Args: cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if forUser && len(args) > 0 {
				return usageError{Err: errors.New("give DIR or --user, not both")}
			}
			dir, repository, err := initPlace(append(args, "")[0], forUser)
			if err != nil {
				return err
			}
			written, err := scaffold.Write(dir, repository)
			for _, file := range written {
				fmt.Println("wrote", nearby(file))
				if filepath.Ext(file) == ".yml" {
					fmt.Println("  It needs the repository variable TTW_ARCHIVE: the address of a ttw archive for Linux.")
				}
			}
			if err == nil {
				fmt.Printf("\nTest it:  opa test %q\nTry it:   ttw-guard check --policy %[1]q 'make deploy'\n", nearby(dir))
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&forUser, "user", false, "write to your own policy folder, which holds in every project")
	return cmd
}

// initPlace returns the folder of the policy and, when it lies in this project, the project's top.
func initPlace(given string, forUser bool) (dir, repository string, err error) {
	ttw, err := findHome()
	if err != nil {
		return "", "", err
	}
	if forUser {
		dir, err = ttw.Make("policy")
		return dir, "", err
	}
	request, err := requestIn(".")
	if err != nil {
		return "", "", err
	}
	repository, err = guard.New(ttw, guard.Options{}).Workspace(request)
	if given == "" {
		return guard.ProjectDir(repository), repository, err
	}
	if dir, err = filepath.Abs(given); err != nil {
		return "", "", err
	}
	if inside, err := filepath.Rel(repository, dir); err != nil || !filepath.IsLocal(inside) {
		repository = dir // a repository of its own
	}
	return dir, repository, nil
}

// nearby shortens a path that lies under the current folder.
func nearby(path string) string {
	here, _ := filepath.Abs(".") // without it, Rel fails and the path stays
	if short, err := filepath.Rel(here, path); err == nil && filepath.IsLocal(short) {
		return short
	}
	return path
}
