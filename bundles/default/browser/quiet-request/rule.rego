package ttw

import data.ttw.lib

# METADATA
# title: quiet-request
# description: This request reads, reports usage, or is the page's own traffic.
allow contains rego.metadata.rule() if {
	input.kind == "browser"
	input.act == "send"
	_quiet_request
	not _on_denied_site
	not _has_denied_scheme
	not _changes_read_only_site
}

_quiet_request if _harmless_request

# A beacon can carry anything, so a read-only site gets none.
_quiet_request if input.request_type == "beacon"

_quiet_request if _is_apps_own("working")

_harmless_request if lib.only_asks_for_data

_harmless_request if {
	input.loading
	input.method in {"POST", "WEBSOCKET"}
}

_harmless_request if {
	input.method == "WEBSOCKET"
	count(input.operation) > 0
	every word in input.operation {
		lower(regex.replace(word, `^[^=]*=`, "")) in data.requests.heartbeats
	}
}

_harmless_request if _is_apps_own("harmless")

_harmless_request if {
	input.method == "POST"
	input.request_type != "document"
	some endpoint in array.concat(data.requests.telemetry, data.requests.searches)
	parts := regex.find_all_string_submatch_n(`^([^/]*)(.*)`, endpoint, 1)[0]
	_endpoint_host(parts[1])
	_endpoint_path(parts[2])
}

_is_apps_own(kind) if {
	input.request_type != "document"
	some app in data.requests.apps
	regex.match(app.pages, input.page)
	some line in app[kind]
	lib.is_request(line)
}

_endpoint_host("")

_endpoint_host(pattern) if lib.on_site(input.destination, [pattern])

_endpoint_path("")

_endpoint_path(pattern) if glob.match(pattern, ["/"], regex.replace(input.destination, `^\w+://[^/]*`, ""))
