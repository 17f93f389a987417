package library_test

import data.ttw.lib
import data.ttw_test.browser
import data.ttw_test.file
import data.ttw_test.verdict
import data.ttw_test.verdict_in

push := {"kind": "command", "program": "git", "subcommand": ["push"], "operands": ["origin"], "flags": {"--tags": []}}

test_runs_matches_leading_words if {
	lib.runs(["git"]) with input as push
	lib.runs(["git", "push", "origin"]) with input as push
	not lib.runs(["git", "origin"]) with input as push
	not lib.runs(["git", "push", "origin", "main"]) with input as push
}

test_runs_matches_the_name_as_typed if {
	lib.runs(["nano"]) with input as {"kind": "command", "program": "vim", "argv": ["/usr/bin/nano"]}
}

test_has_flag if {
	lib.has_flag("--tags") with input as push
	not lib.has_flag("--force") with input as push
}

test_a_plain_object_becomes_a_finding if {
	found := data.ttw.findings with input as push
		with data.ttw.ask as {{"rule": "mine", "reason": "Why.", "hint": "How.", "unattended": "defer"}}
	found == {{
		"rule": "mine", "verdict": "ask", "reason": "Why.", "hint": "How.",
		"unattended": "defer", "protected": false, "leaves_sandbox": false, "lifts_sandbox": false,
	}}
}

test_a_plain_object_can_allow if verdict(push) == "allow" with data.ttw.allow as {{"rule": "mine"}}

test_allow_needs_full_knowledge[doubt] if {
	some doubt, facts in {
		"flag": {"unknown": ["flag"]},
		"variable": {"assignments": {"PATH": "/tmp"}},
		"path": {"program_path": "/tmp/git"},
	}
	verdict(object.union(push, facts)) == "defer" with data.ttw.allow as {{"rule": "mine"}}
}

test_the_strictest_action_decides[command] if {
	some command, expected in {
		"ls; pwd": "allow",
		"ls; frobnicate": "defer",
		"frobnicate; git stash drop": "ask",
		"git stash drop; git push -f; ls": "deny",
	}
	verdict(command) == expected
}

test_the_read_preset_allows_no_change[command] if {
	some command in ["echo x > notes.txt", "sort -o out README.md", "git add -A", "./run.sh", "git log --output=x"]
	verdict(command) == "defer"
}

test_an_unknown_preset_allows_no_command if verdict_in({"preset": "all"}, "ls") == "defer"

test_a_home_in_temp_keeps_its_protection[path] if {
	some path, expected in {
		"/tmp/me/Documents": "deny",
		"/tmp/me/app": "deny",
		"/tmp/me/app/out": "defer",
		"/tmp/x": "defer",
	}
	tree := object.union(file("delete", path), {"recursive": true})
	verdict_in({"home": "/tmp/me", "workspaces": ["/tmp/me/app"]}, tree) == expected
}

test_a_home_at_the_root_hides_no_secret if verdict_in({"home": "/"}, file("read", "/etc/shadow")) == "deny"

test_the_bundle_can_list_sites if {
	verdict(browser("read", "https://a.example")) == "allow" with data.sites.allow as ["a.example"]
	verdict(browser("submit", "https://a.example")) == "allow" with data.sites.development as ["a.example"]
}

# A user may switch any of these off, which must not uncover an allow.
test_no_allow_lies_under_a_deny_or_an_ask[command] if {
	some command in [
		"cat .env", "echo $API_TOKEN", "env", "git push -f", "rm -rf .", "echo x > .env", "grep -r x ~",
		"echo x > .claude/settings.json", "echo x > .ttw/policy/policy.yaml", "cat /proc/1/environ",
	]
	verdict_in({"preset": "develop"}, command) == "defer" with data.ttw.deny as set() with data.ttw.ask as set()
}
