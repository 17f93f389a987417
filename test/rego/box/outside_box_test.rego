package box.outside_box_test

import data.ttw_test.rules_in
import data.ttw_test.verdict_in

context := {"preset": "contained", "box": "inside", "snapshot": true}

test_catches[subject] if {
	some subject in [
		"git push",
		"git remote show origin",
		"git config --global user.name Ada",
		"git clone git@example.com:a/b",
		"git worktree add ../beside",
		"git worktree remove ../beside",
		"git submodule update",
		"adb devices",
		"gh pr view",
		"docker ps",
		"npm publish",
	]
	"outside-box" in rules_in(context, subject)
}

test_passes[subject] if {
	some subject in [
		"git commit -m push", "git remote add up ../up", "git config user.name Ada",
		"git worktree add .trees/x", "git clone ../a",
		"./gh pr view", "npm test", "git worktree remove .trees/x", "terraform fmt",
		"gpg --homedir keys --import a.asc",
	]
	not "outside-box" in rules_in(context, subject)
}

test_has_the_verdict_of_develop[subject] if {
	some subject in ["git push", "gh pr view", "docker ps", "npm publish"]
	verdict_in(object.union(context, {"box": "outside"}), subject) == verdict_in({"preset": "develop"}, subject)
}

test_runs_no_project_code_unasked[subject] if {
	some subject in ["terraform plan", "kubectl --kubeconfig mine get pods"]
	verdict_in(object.union(context, {"box": "outside"}), subject) == "defer"
}
