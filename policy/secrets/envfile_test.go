package secrets

import (
	"strings"
	"testing"
)

func TestNoPartOfAValueIsAName(t *testing.T) {
	const file = `# OLD=secret
A=1
export B = 'one
secret=two'
C="one \"
secret=two" # it's a comment
D=-----BEGIN KEY-----
SECRET=
-----END KEY-----
E=one\
secret=two
F=c2VjcmV0
c2VjcmV0cw==
EMPTY=
  lower_case=1
G="never closed
secret=1
`
	for _, text := range []string{file, strings.ReplaceAll(file, "\n", "\r\n")} {
		if got, want := strings.Join(EnvNames(text), " "), "A B C D E F EMPTY lower_case G"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
