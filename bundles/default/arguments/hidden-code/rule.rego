package ttw

# METADATA
# title: hidden-code
# description: What this runs is only known when it runs, so it cannot be judged.
# custom:
#   hint: Write the command out in full.
#   unattended: deny
ask contains rego.metadata.rule() if {
	input.kind == "command"
	input.unknown
	some what in input.unknown
	what in {"code", "program"}
}
