package ttw

import data.ttw.lib

# METADATA
# title: print-secret
# description: This prints a token, key or password into the conversation.
# custom:
#   hint: Let the program that needs the secret fetch it, or check only that it exists.
#   unattended: deny
ask contains rego.metadata.rule() if {
	input.kind == "command"
	"prints-secrets" in input.effects
	not lib.asks_for_help
}
