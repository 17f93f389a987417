package cli

import (
	"regexp"
	"strings"

	"github.com/spf13/cobra"
)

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
