package ttw

import data.ttw.box

# METADATA
# title: outside-box
# description: This command needs what the sandbox withholds, so it runs outside, with the verdict of develop.
# custom:
#   leaves_sandbox: true
#   hint: Write it out in the call, so that the user can approve it.
defer contains rego.metadata.rule() if {
	input.context.box
	box.needs_outside
}
