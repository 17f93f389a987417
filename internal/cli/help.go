package cli

import (
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// Group lists some of a program's commands under a title in its help.
func Group(root *cobra.Command, title string, names ...string) {
	root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
	for _, cmd := range root.Commands() {
		if slices.Contains(names, cmd.Name()) {
			cmd.GroupID = title
		}
	}
}

// optionalValue matches a flag's column in the help where pflag spells out a value that may be left out.
var optionalValue = regexp.MustCompile(`(?m)^( +(?:-\w, )?--[\w-]+)( [A-Z]+)?\[=[^\]]*\]`)

// tidyFlagHelp shows --x[=true|false] as --x, and --x ID[="default"] as --x [ID].
func tidyFlagHelp(root *cobra.Command) {
	cobra.AddTemplateFunc("tidyFlags", tidyFlags)
	root.SetUsageTemplate(strings.ReplaceAll(root.UsageTemplate(), ".FlagUsages", ".FlagUsages | tidyFlags"))
}

func tidyFlags(usages string) string {
	return optionalValue.ReplaceAllStringFunc(usages, func(column string) string {
		parts := optionalValue.FindStringSubmatch(column)
		tidy := parts[1]
		if name := strings.TrimSpace(parts[2]); name != "" {
			tidy += " [" + name + "]"
		}
		return tidy + strings.Repeat(" ", len(column)-len(tidy))
	})
}
