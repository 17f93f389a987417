package browser.allowed_request_test

import data.ttw_test.rules_in
import data.ttw_test.verdict_in

context := {
	"sites": {"read_only": ["mail.example"]},
	"requests": {"allow": [
		"POST https://shop.example/graphql mutation=markSeen",
		"PUT https://shop.example/drafts/*",
		"WEBSOCKET https://shop.example/live *",
		"POST https://mail.example/send",
	]},
}

send(method, address, operation) := {
	"kind": "browser", "act": "send", "origin": "https://shop.example",
	"method": method, "destination": address, "operation": operation,
}

test_catches[subject] if {
	some subject in [
		send("POST", "https://shop.example/graphql", ["mutation=markSeen"]),
		send("PUT", "https://shop.example/drafts/7", []),
		send("WEBSOCKET", "https://shop.example/live", ["type=edit"]),
	]
	"allowed-request" in rules_in(context, subject)
	verdict_in(context, subject) == "allow"
}

test_passes[subject] if {
	some subject in [
		send("POST", "https://shop.example/graphql", ["mutation=deleteAccount", "mutation=markSeen"]),
		send("POST", "https://shop.example/graphql", []),
		send("POST", "https://shop.example:8443/graphql", ["mutation=markSeen"]),
		send("PUT", "https://shop.example/drafts/7", ["action=publish"]),
		send("PUT", "https://shop.example/drafts/7/publish", []),
		send("DELETE", "https://shop.example/drafts/7", []),
		send("POST", "https://mail.example/send", []),
	]
	not "allowed-request" in rules_in(context, subject)
	verdict_in(context, subject) in {"ask", "deny"}
}
