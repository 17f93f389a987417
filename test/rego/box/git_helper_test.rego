package box.git_helper_test

import data.ttw_test.rules_in
import data.ttw_test.verdict_in

context := {"preset": "contained", "box": "outside"}

test_catches[subject] if {
	some subject in [
		"ssh-keygen -Y sign -n git -f /home/user/.ssh/id.pub /tmp/.git_signing_buffer_tmpAb12",
		"gpg --status-fd=2 -bsau 'Ada <ada@example.com>'",
		"git-lfs filter-process",
	]
	"git-helper" in rules_in(context, subject)
	verdict_in(context, subject) == "allow"
}

test_passes[subject] if {
	some subject in [
		"ssh-keygen -Y sign -n file -f /home/user/.ssh/id notes.md",
		"gpg --status-fd=2 -bsau Ada --output /home/user/x",
		"git-lfs push origin main",
	]
	not "git-helper" in rules_in(context, subject)
}
