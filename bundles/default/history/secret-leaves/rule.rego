package ttw

import data.ttw.history

# METADATA
# title: secret-leaves
# description: This puts a known secret, a token or another site's password into an address or a page.
# custom:
#   hint: Leave the secret out, or ask the user to enter it.
#   unattended: deny
ask contains history.finding(rego.metadata.rule(), "This sends %s to %s.", secret, recipient) if {
	input.carries_secrets
	some secret in input.carries_secrets
	not history.cleared(secret)
	some recipient in history.remote_recipients
}
