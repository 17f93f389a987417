package install

import "github.com/terminal-to-web/ttw/internal/jsonfile"

// Mentions reports whether an agent's settings hold a ttw hook or server, in working order or not.
// Settings that cannot be read may hold one, and so count.
func (s Site) Mentions(name string) bool {
	a, err := s.agent(name)
	if err != nil {
		return false
	}
	if _, server, _, err := s.registry(name); err != nil || server != nil {
		return true
	}
	doc, err := jsonfile.Read(a.hookFile)
	return err != nil || len(a.ours(doc)) > 0
}
