package ttw

# METADATA
# title: unparsable
# description: This cannot be parsed as shell, so it cannot be judged.
# custom:
#   hint: Check the quotes and brackets, or split it into simpler commands.
#   unattended: deny
ask contains rego.metadata.rule() if {
	input.kind == "command"
	"syntax" in input.unknown
}
