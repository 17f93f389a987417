package arguments.open_shell_test

import data.ttw_test.rules
import data.ttw_test.rules_in

typing := {"unseen_input": true}

test_catches[subject] if {
	some subject in [
		"bash", "sh -s", "env python3", "python3 -", "python3 -i tool.py", "node", "ssh build",
		"sqlite3 app.db",
	]
	"open-shell" in rules_in(typing, subject)
	not "open-shell" in rules(subject)
}

test_passes[subject] if {
	some subject in [
		"bash tool.sh", "bash < tool.sh", "sh -c ls", "echo ls | sh", "python3 -m pytest", "python3 tool.py -i",
		"node --version", "node -e 1", "ssh build ls", "sqlite3 app.db .tables", "sudo -u app ls",
		"psql -l", "psql -f seed.sql", "redis-cli set a 1",
	]
	not "open-shell" in rules_in(typing, subject)
}

test_the_sandbox_holds_a_local_shell if {
	inside := object.union(typing, {"preset": "contained", "box": "inside"})
	not "open-shell" in rules_in(inside, "bash")
	"open-shell" in rules_in(inside, "ssh build")
	"open-shell" in rules_in(inside, "docker exec -it db sh")
}
