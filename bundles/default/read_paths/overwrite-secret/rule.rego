package ttw

import data.ttw.files

# METADATA
# title: overwrite-secret
# description: This overwrites or deletes a secret file, which git cannot bring back.
# custom:
#   hint: Write to a new file, or ask the user to make the change.
#   unattended: deny
ask contains rego.metadata.rule() if {
	input.kind == "file"
	input.op in {"write", "delete"}
	input.exists == true
	not object.get(input, "cause", "") in {"append", "create", "attributes"}
	not "keeps-existing" in object.get(input, "effects", [])
	not input.is_dir
	files.secret
}
