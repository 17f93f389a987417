package ttw

# METADATA
# title: http-delete
# description: This request asks a server to delete something.
# custom:
#   hint: Fetch the resource to show what would go, and let the user confirm.
#   unattended: deny
ask contains rego.metadata.rule() if _request_deletes

_request_deletes if {
	input.kind == "fetch"
	input.method in {"DELETE", "PURGE"}
}

_request_deletes if {
	input.kind == "fetch"
	input.method in {"POST", "PUT"}
	regex.match(sprintf(`(?i)[^/][/:.](%s)/?($|[?#/])`, [concat("|", data.destruction.endpoints)]), input.url)
}

_request_deletes if {
	input.kind == "command"
	input.program in {"curl", "wget", "http"}
	some word in input.argv
	regex.match(concat("|", data.destruction.bodies), word)
}

_request_deletes if {
	input.kind == "command"
	input.program == "curl"
	some header in input.flags["--header"]
	regex.match(`(?i)method(-override)?:\s*delete`, header)
}
