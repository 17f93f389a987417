package ttw

import data.ttw.files
import data.ttw.lib

# METADATA
# title: write-disk
# description: This writes straight to a disk, over whatever is on it.
# custom:
#   hint: Work on an image file, or ask the user to run it.
deny contains rego.metadata.rule() if _writes_disk

_writes_disk if {
	input.kind == "command"
	"writes-disk" in input.effects
	not lib.dry_run
}

_writes_disk if {
	input.op in {"write", "delete"}
	strings.any_prefix_match(input.path, "/dev/")
	strings.any_prefix_match(files.keys, data.paths.disks)
}
