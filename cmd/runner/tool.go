package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/terminal-to-web/ttw/internal/atomicfile"
	"github.com/terminal-to-web/ttw/internal/cli"
	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/internal/terminal"
	"github.com/terminal-to-web/ttw/runner/approval"
	"github.com/terminal-to-web/ttw/runner/client"
	"github.com/terminal-to-web/ttw/runner/tools"
)

func toolCmd() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tool [NAME ['JSON']]",
		Short: "Call one browser tool by hand, or list them",
		Long: "Call one browser tool by hand, or list them.\n\n" +
			"Calls that choose the same browser share a session, with its tab and refs; a call that\n" +
			"chooses none goes on in the session used last. It ends after 20 idle minutes, or with --end.",
		Example: `  runner tool browser_navigate '{"url": "localhost:3000"}' --launch` + "\n  runner tool browser_get_page_context",
		Args:    cobra.MaximumNArgs(2),
	}
	flags := addBrowserFlags(cmd)
	end := cmd.Flags().Bool("end", false, "end the session, after the call if one is given")
	cmd.RunE = withHome(func(ctx context.Context, dir home.Dir, args []string) error {
		settings, err := flags.settings()
		if err != nil {
			return err
		}
		settings.Lasting = true
		session := &client.Tools{Home: dir, Settings: settings, Prompt: promptOrTell}
		switch {
		case len(args) > 0:
			err = callTool(ctx, session, args)
		case *end:
			err = session.Open(ctx)
		default:
			err = listTools(ctx, session)
		}
		if *end {
			err = errors.Join(err, session.End(ctx))
		}
		return err
	})
	return cmd
}

func listTools(ctx context.Context, session *client.Tools) error {
	list, err := session.List(ctx)
	for _, tool := range list {
		summary, _, _ := strings.Cut(tool.Description, ". ")
		fmt.Printf("%-34s %s\n", tool.Name, strings.TrimSuffix(summary, "."))
	}
	return err
}

func callTool(ctx context.Context, session *client.Tools, args []string) error {
	arguments := json.RawMessage("{}")
	if len(args) == 2 {
		if err := json.Unmarshal([]byte(args[1]), &arguments); err != nil {
			return cli.UsageError{Err: fmt.Errorf(`the arguments are not JSON (%w): quote them like '{"url": "example.com"}'`, err)}
		}
	}
	result := session.Call(ctx, args[0], arguments)
	if result.IsError {
		printText(os.Stderr, result.Text)
		return cli.ExitCode(1)
	}
	printText(os.Stdout, result.Text)
	return saveImage(session.Home, result)
}

// printText keeps a page's text from driving a terminal. A pipe gets it as it is.
func printText(out *os.File, text string) {
	inert := term.IsTerminal(int(out.Fd()))
	for line := range strings.SplitSeq(text, "\n") {
		if inert {
			line = terminal.Inert(strings.ReplaceAll(line, "\t", "    "))
		}
		fmt.Fprintln(out, line)
	}
}

// saveImage keeps only the latest image: a terminal cannot show it, and `save` is there for keeping one.
func saveImage(dir home.Dir, result tools.Result) error {
	if result.Image == nil {
		return nil
	}
	path := dir.Path("chrome", "screenshot."+strings.TrimPrefix(result.MIME, "image/"))
	if err := atomicfile.Write(path, result.Image, 0o600); err != nil {
		return err
	}
	fmt.Println("Image:", path)
	return nil
}

// promptOrTell asks on the terminal. Without one, it says why the call may wait.
func promptOrTell(ctx context.Context, request approval.Request) (approval.Answer, bool) {
	if !onTerminal() {
		fmt.Fprintf(os.Stderr, "Approval needed (%s): %s\n", request.ID, request.Summary())
		return approval.Answer{}, false
	}
	return askOnTerminal(ctx, request)
}
