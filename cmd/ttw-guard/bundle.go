package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/terminal-to-web/ttw/internal/atomicfile"
	"github.com/terminal-to-web/ttw/internal/terminal"
	"github.com/terminal-to-web/ttw/internal/textfile"
	"github.com/terminal-to-web/ttw/policy/engine"
	"github.com/terminal-to-web/ttw/policy/guard/authoring"
)

func bundleCmd() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bundle",
		Short: "Build, verify and export standard OPA bundles",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return usageError{Err: errors.New("say build, verify or export")}
		},
	}
	cmd.AddCommand(bundleBuildCmd(), bundleVerifyCmd(), bundleExportCmd())
	return cmd
}

// keyFlags name a key as `opa build` does, but only by a file: a mistyped path must not become a secret.
type keyFlags struct{ file, algorithm string }

func (f *keyFlags) addTo(cmd *cobra.Command, name, usage string) {
	cmd.Flags().StringVar(&f.file, name, "", usage)
	cmd.Flags().StringVar(&f.algorithm, "signing-alg", "RS256", "the signature's `ALGORITHM`, such as RS256, PS256 or ES256")
}

func (f *keyFlags) key() (key *engine.Key, err error) {
	if f.file != "" {
		var text []byte
		text, err = textfile.Read(f.file)
		key = &engine.Key{Text: string(text), Algorithm: f.algorithm}
	}
	return key, err
}

func bundleBuildCmd() *cobra.Command {
	var keys keyFlags
	var output, revision string
	cmd := &cobra.Command{
		Use:     "build DIR",
		Short:   "Pack a folder of policy as a bundle, signed if given a key",
		Example: "  ttw-guard bundle build policy --revision v7 --signing-key private.pem -o bundle.tar.gz",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			key, err := keys.key()
			if err != nil {
				return err
			}
			return buildBundle(args[0], output, revision, key)
		},
	}
	keys.addTo(cmd, "signing-key", "sign with the private key in this PEM `FILE`")
	cmd.Flags().StringVarP(&output, "output", "o", "bundle.tar.gz", "the `FILE` to write")
	cmd.Flags().StringVarP(&revision, "revision", "r", "", "the `REVISION` that decisions will name (default a hash of the content)")
	return cmd
}

func buildBundle(dir, output, revision string, key *engine.Key) error {
	compiled, err := authoring.CompileDir(dir)
	if err != nil {
		return err
	}
	if len(compiled.Warnings) > 0 {
		return errors.New(strings.Join(compiled.Warnings, "\n"))
	}
	for _, doubt := range compiled.Doubts {
		fmt.Fprintln(os.Stderr, "ttw-guard: warning:", terminal.Inert(doubt))
	}
	revision = cmp.Or(revision, compiled.Revision)
	archive, err := engine.Pack(compiled.Files, revision, key)
	if err != nil {
		return err
	}
	if err := atomicfile.Write(output, archive, 0o644); err != nil { // it may be being served
		return err
	}
	fmt.Printf("Wrote %s: revision %s, %s.\n", output, revision, signedness(key))
	return nil
}

func signedness(key *engine.Key) string {
	if key == nil {
		return "not signed, so no guard takes it as org policy"
	}
	return "signed"
}

func bundleVerifyCmd() *cobra.Command {
	var keys keyFlags
	cmd := &cobra.Command{
		Use:     "verify FILE",
		Short:   "Check a bundle's signature, and that the guard can load it",
		Example: "  ttw-guard bundle verify bundle.tar.gz --verification-key public.pem",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			key, err := keys.key()
			if err != nil {
				return err
			}
			archive, err := os.ReadFile(args[0])
			if err != nil {
				return err
			}
			loaded, err := authoring.OpenBundle(archive, key)
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			fmt.Printf("%s loads: revision %s, %s.\n", args[0], terminal.Inert(loaded.Revision), signedness(key))
			return nil
		},
	}
	keys.addTo(cmd, "verification-key", "the signer's public key, in a PEM `FILE`")
	return cmd
}
