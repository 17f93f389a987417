package metadata_test

import data.ttw_test.findings

test_self_protection_cannot_be_lifted[command] if {
	some command in ["rm ~/.ttw/config.json", "ls ~/.ttw/run", "rm .claude/settings.json", "ttw-guard pause 1h"]
	some finding in findings(command)
	finding.verdict == "deny"
	finding.protected == true
}

test_what_an_ask_becomes_when_unattended[command] if {
	some command, expected in {
		"npm publish": "deny",
		"gh auth token": "deny",
		"env": "deny",
		"terraform destroy": "deny",
		`eval "$code"`: "deny",
		`echo "open`: "deny",
		`rm -rf "$dir"`: "deny",
		"git stash drop": "defer",
		"sudo ls": "defer",
	}
	{finding.unattended | some finding in findings(command); finding.verdict == "ask"} == {expected}
}

test_a_search_past_a_secret_is_told_the_flag if {
	some finding in findings("grep -r TOKEN .")
	contains(finding.hint, "--exclude")
}
