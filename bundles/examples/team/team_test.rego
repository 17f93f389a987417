package ttw_test

test_protected_branches_take_no_push[command] if {
	some command in [
		"git push origin main",
		"git push origin HEAD:refs/heads/master",
		"git -C app push -u origin +fix:release/2.0",
		"git push --mirror backup",
	]
	"protected-branch" in rules(command)
}

test_a_push_must_name_its_branch[command] if {
	some command in ["git push", "git push origin HEAD", "git push origin \"$BRANCH\""]
	verdict(command) == "ask"
}

test_other_branches_are_left_alone[command] if {
	some command in ["git push origin main:fix-main", "git push --dry-run origin main", "git pull origin main"]
	rules(command) == set()
}

test_production_takes_no_change[command] if {
	some command in [
		"kubectl --context prod apply -f app.yaml",
		"kubectl delete pod web --context=eu-prod",
		"helm upgrade web ./chart --kube-context production",
	]
	"production-cluster" in rules(command)
}

test_a_change_must_name_its_cluster[command] if {
	some command in ["kubectl apply -f app.yaml", "kubectl --context \"$CLUSTER\" apply -f app.yaml"]
	verdict(command) == "ask"
}

test_reading_production_and_changing_staging_are_left_alone[command] if {
	some command in ["kubectl --context prod get pods", "kubectl --context staging apply -f app.yaml"]
	rules(command) == set()
}

test_company_sites if {
	verdict(browser("navigate", "https://eu.billing.example.com/invoices")) == "deny"
	verdict("curl https://hr.example.com/people") == "deny"
	verdict(browser("navigate", "https://docs.example.com")) == "defer"
}

test_state_files_are_secret if verdict("cat infra/terraform.tfstate") == "deny"

test_destroy_is_denied if verdict("terraform -chdir=infra destroy") == "deny"
