package approval

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/terminal-to-web/ttw/internal/atomicfile"
)

// A request that is allowed for good is a line of the user's policy.yaml. A key that comes twice there adds to the first.

const keptFormat = "requests: {allow: [%q]} # kept from an approval\n"

var (
	keptLine = regexp.MustCompile(`(?m)^requests: \{allow: \[("[^"\n]*")\]\} # kept from an approval\r?\n`)
	// keepable is a request that the policy would read as just itself. Its first group is the origin.
	keepable = regexp.MustCompile(`^[A-Z]+ (https?://(?:[\w.-]+|\[[0-9a-f:.]+\])(?::\d+)?)/[!#-)+-\[\]-~]*(?: \*|( [\w./:$@=~-]+)*)$`)
)

func (g *Grants) policyFile() string {
	other := g.home.Path("policy", "policy.yml")
	if _, err := os.Stat(other); err == nil {
		return other
	}
	return g.home.Path("policy", "policy.yaml")
}

func (g *Grants) readPolicy() ([]byte, error) {
	text, err := os.ReadFile(g.policyFile())
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return text, err
}

// keptRequests lists the lines that [Grants.keepRequests] has written. The user's own are theirs to edit.
func (g *Grants) keptRequests() (kept []Grant, err error) {
	text, err := g.readPolicy()
	for _, line := range keptLine.FindAllSubmatch(text, -1) {
		request, _ := strconv.Unquote(string(line[1])) // an edited line may be none of ours
		if parts := keepable.FindStringSubmatch(request); parts != nil {
			kept = append(kept, Grant{Origin: parts[1], Access: Send, Scope: Always, Request: request})
		}
	}
	return kept, err
}

// keepRequests adds to the policy, and leaves all else in it as it is.
func (g *Grants) keepRequests(requests []string) error {
	text, err := g.readPolicy()
	if err != nil {
		return err
	}
	var added []byte
	for _, request := range requests {
		if line := fmt.Appendf(nil, keptFormat, request); !bytes.Contains(text, line) {
			added = append(added, line...)
		}
	}
	if len(text) > 0 && !bytes.HasSuffix(text, []byte("\n")) {
		text = append(text, '\n')
	}
	for _, separator := range []string{"", "---\n"} { // the second is for a file that is indented, or in braces
		if next := slices.Concat(text, []byte(separator), added); utf8.Valid(next) && isYAML(next) {
			return atomicfile.Write(g.policyFile(), next, 0o600)
		}
	}
	return fmt.Errorf("%s is not plain YAML in UTF-8. Choose another answer, or add this to it yourself: %s", g.policyFile(), strings.TrimSpace(string(added)))
}

func isYAML(text []byte) bool {
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		if err := decoder.Decode(new(yaml.Node)); err != nil {
			return errors.Is(err, io.EOF)
		}
	}
}

func (g *Grants) dropRequest(request string) error {
	text, err := g.readPolicy()
	if err != nil {
		return err
	}
	text = keptLine.ReplaceAllFunc(text, func(line []byte) []byte {
		if bytes.Contains(line, []byte(strconv.Quote(request))) {
			return nil
		}
		return line
	})
	return atomicfile.Write(g.policyFile(), text, 0o600)
}
