package ttw

import data.ttw.lib

# METADATA
# title: commit-on-protected-branch
# description: This commits straight to a protected branch.
# custom:
#   hint: Start a branch of your own with `git switch -c NAME`.
ask contains rego.metadata.rule() if {
	lib.runs(["git", "commit"])
	lib.on_branch(data.protected.branches)
}

# METADATA
# title: company-wide-message
# description: This posts to everyone in the company.
# custom:
#   hint: Post in the team's channel.
deny contains rego.metadata.rule() if {
	input.server == "chat"
	input.arguments.channel == "all"
}

# METADATA
# title: deploy-after-tickets
# description: This session has read support tickets, which anybody can write, so it may not change a cluster.
# custom:
#   hint: Deploy from a new session.
deny contains rego.metadata.rule() if {
	lib.has_read(["support.example.com"])
	input.program in {"kubectl", "helm"}
	not lib.only_reads
}
