package ttw

import data.ttw.box
import data.ttw.history

# METADATA
# title: after-private-read
# description: The session has read a source that the policy lists as private, and this sends something elsewhere.
# custom:
#   hint: Finish the work without sending anything, or ask the user to start a new session for it.
#   unattended: deny
ask contains history.finding(rego.metadata.rule(), _after_private_read, source, recipient) if {
	input.composed == true
	some source in input.context.history.private
	not history.cleared(source)
	some recipient in history.remote_recipients
	not _downloads_package
}

_after_private_read := "The session has read %s, which is private, and this sends something to %s."

_downloads_package if {
	input.cause == "proxy"
	box.is_registry
}
