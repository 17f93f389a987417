package ttw

import data.ttw.box

# METADATA
# title: contained
# description: The sandbox holds this to the policy's limits. A snapshot has the workspace, less its build folders.
# custom:
#   in_box: true
allow contains rego.metadata.rule() if {
	input.context.box == "inside"
	box.covers
}

# For the router. That is in every layer, where `box` may be the name of somebody's rule.
needless_in_box := box.needless
