package secrets

import (
	"strings"
)

var (
	diffHeader = pattern(`^diff --(?:git|cc) .*?"?(?:b/)?([^\s"]+)"?\s*$`)
	// A search prints a file's name and the number of a line before it, and git grep a revision before those.
	foundLine = pattern(`^(?:[\w^~@{}/.-]+:)??([^\s:]*\.[^\s:]+)(?::\d+)?:(.+)`)
)

// LearnFrom adds the secrets in the lines that a diff or a search has printed of secret files, and returns all
// that are known. It finds those that are in no file that Gather reads, as an old one in git's history. Call Gather first.
func (k *Known) LearnFrom(output string) *Values {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.learnQuoted(output)
	return k.current()
}

func (k *Known) learnQuoted(output string) {
	var quoted strings.Builder
	inSecretFile := false
	for line := range strings.Lines(output) {
		if strings.HasPrefix(line, "diff --") {
			header := diffHeader().FindStringSubmatch(line)
			inSecretFile = header != nil && k.isSecret("/"+header[1])
		} else if inSecretFile && strings.ContainsAny(line[:1], "+- ") && !strings.HasPrefix(line, "+++") && !strings.HasPrefix(line, "--- ") {
			quoted.WriteString(line[1:])
		} else if inSecretFile && strings.HasPrefix(line, "commit ") {
			inSecretFile = false
		} else if name, _, _ := strings.Cut(line, "="); strings.Contains(name, ":") && len(name) < len(line) {
			if found := foundLine().FindStringSubmatch(line); found != nil && k.isSecret("/"+found[1]) {
				quoted.WriteString(found[2] + "\n")
			}
		}
		if quoted.Len() > maxSecretFile {
			break
		}
	}
	if quoted.Len() > 0 {
		p := newPicker()
		p.file("secret", quoted.String())
		k.learn(p)
	}
}
