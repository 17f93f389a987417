package guard

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/terminal-to-web/ttw/policy"
)

func (m *machine) link(target, name string) {
	m.t.Helper()
	path := m.write(name, "")
	m.check(os.Remove(path))
	m.check(os.Symlink(target, path))
}

func TestSettingsInARepositoryOfDotfilesStayProtected(t *testing.T) {
	m := newMachine(t)
	m.link(m.write("project/dot/config.json", `{"preset": "edit"}`), ".ttw/config.json")
	m.link(filepath.Dir(m.write("project/dot/policy/policy.yaml", "deny: [wipe]")), ".ttw/policy")
	m.link(m.write("project/more.rego", "package ttw"), "project/dot/policy/more.rego")
	m.want(policy.Deny, "echo > dot/config.json", "echo > dot/policy/new.rego", "echo > more.rego", "rm -r dot")
	m.want(policy.Allow, "echo > dot/other.json", "cat dot/policy/policy.yaml")

	m.check(os.Rename(filepath.Join(m.project, "dot"), filepath.Join(m.project, "moved")))
	m.want(policy.Allow, "touch new")
	m.wantWarning(m.want(policy.Deny, "wipe"), "policy, which is not there")
}

func TestMovedHookSettingsStayProtected(t *testing.T) {
	m := newMachine(t)
	for variable, file := range map[string]string{"COPILOT_HOME": "hooks/ttw.json", "AUTOHAND_HOME": "config.yaml"} {
		request := m.request("echo > ~/moved/" + file)
		request.Env[variable] = filepath.Join(m.user, "moved")
		m.wantOf(request, policy.Deny)
	}
}
