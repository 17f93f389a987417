package cli

import (
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

func TestHelpShowsFlagsAsTheyAreTyped(t *testing.T) {
	root, child := &cobra.Command{Use: "root"}, &cobra.Command{Use: "child"}
	root.AddCommand(child)
	root.PersistentFlags().BoolP("quiet", "q", false, "say a[=b] less")
	child.Flags().String("resume", "", "go on with `ID`")
	child.Flags().Lookup("resume").NoOptDefVal = "latest"
	tidyFlagHelp(root)
	got := strings.Join(strings.Fields(child.UsageString()), " ")
	if want := "Flags: --resume [ID] go on with ID Global Flags: -q, --quiet say a[=b] less"; !strings.Contains(got, want) {
		t.Errorf("the help is %q, want %q in it", got, want)
	}
}
