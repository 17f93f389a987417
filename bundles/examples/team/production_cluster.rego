package ttw

import data.ttw.lib

# METADATA
# title: production-cluster
# description: This changes the production cluster.
# custom:
#   hint: Try it on staging; production changes go through the pipeline.
deny contains rego.metadata.rule() if {
	_changes_cluster
	some name in _named_contexts
	some pattern in data.team.production_contexts
	glob.match(pattern, null, name)
}

# METADATA
# title: unnamed-cluster
# description: This changes whichever cluster is current, which may be production.
# custom:
#   hint: Name the cluster, with --context for kubectl or --kube-context for helm.
ask contains rego.metadata.rule() if {
	_changes_cluster
	_cluster_is_unclear
}

_changes_cluster if {
	input.kind == "command"
	input.program in {"kubectl", "helm"}
	not "read-only" in object.get(input, "effects", [])
	not lib.dry_run
}

_cluster_is_unclear if count(_named_contexts) == 0

_cluster_is_unclear if {
	some word in input.unknown_words
	some name in _named_contexts
	endswith(word, name)
}

_named_contexts contains name if {
	some flag in ["--context", "--kube-context"]
	some name in input.flags[flag]
}
