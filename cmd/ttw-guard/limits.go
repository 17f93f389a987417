package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/spf13/cobra"

	"github.com/terminal-to-web/ttw/internal/disk"
	"github.com/terminal-to-web/ttw/internal/pathname"
	"github.com/terminal-to-web/ttw/internal/terminal"
	"github.com/terminal-to-web/ttw/policy/guard"
	"github.com/terminal-to-web/ttw/policy/sandbox"
	"github.com/terminal-to-web/ttw/policy/sandbox/registries"
)

func limitsCmd() *cobra.Command {
	cmd := &cobra.Command{Use: "limits", Short: "Show what a contained command may change, read and reach here", Args: cobra.NoArgs}
	cwd := cmd.Flags().String("cwd", ".", "the `DIR` that the command would run in")
	asJSON := cmd.Flags().Bool("json", false, "print the whole document, as JSON")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		dir, err := findHome()
		if err != nil {
			return err
		}
		request, err := requestIn(*cwd)
		if err != nil {
			return err
		}
		g := guard.New(dir, guard.Options{DryRun: true})
		refreshOrg(cmd.Context(), g, false)
		document, err := g.Limits(cmd.Context(), request)
		if err != nil {
			return err
		} else if *asJSON {
			return printJSON(document)
		}
		var limits sandbox.Limits
		if err := json.Unmarshal(document, &limits); err != nil {
			return err
		}
		_, err = fmt.Print(formatLimits(limits, request.Env["HOME"]))
		return err
	}
	return cmd
}

// formatLimits leaves out the paths that this machine does not have.
func formatLimits(limits sandbox.Limits, userHome string) string {
	expand := func(path string) string { return pathname.Expand(userHome, path) }
	present := func(patterns ...string) (paths []string) {
		for _, pattern := range patterns {
			if pattern = expand(pattern); strings.Contains(pattern, "**") || disk.Exists(pattern) {
				paths = append(paths, pattern)
			} else if found, err := doublestar.FilepathGlob(pattern, doublestar.WithCaseInsensitive()); err == nil {
				paths = append(paths, found...)
			}
		}
		return outermost(paths)
	}
	var b strings.Builder
	section := func(title, key string, items []string) {
		if slices.Contains(limits.OrgKeys, key) {
			title += " (your org sets " + key + ")"
		} else if key != "" {
			title += " (add with " + key + ")"
		}
		b.WriteString(title + "\n" + wrapItems(items, userHome))
	}

	var withPlaceholders []string
	hidden, reached := present(limits.Hide...), limits.Fetch
	settings, _ := registries.Read(limits.Registries, func(path string) (string, bool) { return expand(path), false }) // the built-in patterns compile
	for _, file := range settings.Files {
		if file.HasSecrets || slices.Contains(hidden, file.Path) {
			withPlaceholders = append(withPlaceholders, file.Path)
		}
	}
	for _, registry := range settings.Registries {
		if !slices.Contains(reached, registry.Host) && !slices.Contains(limits.OrgKeys, "sites.fetch") {
			reached = append(reached, registry.Host)
		}
	}
	section("May change", "write_paths", append(limits.Write, present(slices.Concat(slices.Collect(maps.Values(limits.Caches))...)...)...))
	section("May not change", "", present(slices.Concat(limits.Protect, limits.ProtectExisting)...))
	section("May not read", "secret_paths", slices.DeleteFunc(hidden, func(path string) bool { return slices.Contains(withPlaceholders, path) }))
	if len(withPlaceholders) > 0 {
		section("May read, with placeholders for tokens", "", withPlaceholders)
	}
	section("May reach", "sites.fetch", append(reached, "loopback, but for the ports "+strings.Trim(fmt.Sprint(limits.ClosedPorts), "[]")))
	section("May connect to", "sockets", append([]string{"its own sockets", "local databases"}, limits.Sockets...))
	if len(limits.Devices) > 0 {
		section("May use", "devices", limits.Devices)
	}
	return b.String()
}

// outermost sorts paths, and drops those that lie in another.
func outermost(paths []string) []string {
	paths = slices.Compact(slices.Sorted(slices.Values(paths)))
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		return slices.ContainsFunc(paths, func(folder string) bool { return strings.HasPrefix(path, folder+"/") })
	})
}

func wrapItems(items []string, userHome string) (text string) {
	const width = 100
	line := ""
	for _, item := range items {
		item = pathname.Shorten(userHome, item)
		if line != "" && len(line)+2+len(item) > width {
			text, line = text+line+"\n", ""
		}
		line += "  " + terminal.Inert(item)
	}
	return text + line + "\n"
}
