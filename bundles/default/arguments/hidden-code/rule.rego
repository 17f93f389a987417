package ttw

# METADATA
# title: hidden-code
# description: What this runs is only known when it runs, so it cannot be judged.
# custom:
#   hint: Write the command out in full.
#   unattended: deny
ask contains rego.metadata.rule() if {
	input.kind == "command"
	_hides_code
}

_hides_code if "code" in input.unknown

_hides_code if "program" in input.unknown

_hides_code if "hides-code" in input.effects
