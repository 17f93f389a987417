package sources

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/terminal-to-web/ttw/policy/internal/layer"
)

// A longer run of bare digits may be a commit's hash, which has no order.
var numbered = regexp.MustCompile(`^(v\d+(\.\d+)*|\d+(\.\d+)+|\d{1,6})$`)

// refuseOlder keeps whoever can replay an old signed bundle from putting it back in force. kept may be nil.
func refuseOlder(fetched, kept *layer.Layer) error {
	const fix = "to go back to an earlier policy, build and sign it again with `ttw-guard bundle build`"
	switch {
	case kept == nil:
	case !fetched.Built.IsZero() && !kept.Built.IsZero():
		if fetched.Built.Before(kept.Built) {
			return fmt.Errorf("revision %s is older than the one in force, as it was built on %s: %s", fetched.Revision, fetched.Built.Format(time.RFC3339), fix)
		}
	case numbered.MatchString(fetched.Revision) && numbered.MatchString(kept.Revision):
		if slices.Compare(numbers(fetched.Revision), numbers(kept.Revision)) < 0 {
			return fmt.Errorf("revision %s is older than the one in force, by its number: %s", fetched.Revision, fix)
		}
	case !kept.Built.IsZero():
		return fmt.Errorf("revision %s may be older than the one in force, as it does not say when it was built: "+
			"use `ttw-guard bundle build`, or put the time under metadata.built in its .manifest", fetched.Revision)
	}
	return nil
}

func numbers(revision string) (parts []int) {
	for part := range strings.SplitSeq(strings.TrimPrefix(revision, "v"), ".") {
		n, _ := strconv.Atoi(part)
		parts = append(parts, n)
	}
	return parts
}
