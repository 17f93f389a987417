package browser.quiet_request_test

import data.ttw_test.rules_in
import data.ttw_test.verdict_in

context := {"sites": {"act": ["https://shop.example"], "development": ["http://localhost:3000"]}}

send(method, address, facts) := object.union_n([
	{"kind": "browser", "act": "send", "origin": "https://shop.example", "request_type": "fetch"},
	{"method": method, "destination": address},
	facts,
])

test_catches[subject] if {
	some subject in [
		send("POST", "https://shop.example/graphql", {"graphql": ["query"]}),
		send("PUT", "https://shop.example/presence", {"background": true}),
		send("POST", "https://shop.example/visit", {"loading": true}),
		send("WEBSOCKET", "https://shop.example/live", {"loading": true}),
		send("WEBSOCKET", "https://shop.example/live", {"operation": ["type=PING"]}),
		send("WEBSOCKET", "https://shop.example/live", {"graphql": ["subscription"]}),
		send("PUT", "https://shop.example/user/ann/lab/api/workspaces/default", {"page": "/user/ann/lab"}),
		send("PUT", "http://hub.example:8888/lab/api/workspaces/default", {"page": "/lab/tree/a.ipynb"}),
		send("POST", "https://shop.example/api/sessions", {"page": "/lab", "operation": ["type=notebook"]}),
		send("DELETE", "https://shop.example/bags/default/tiddlers/Draft%20of%20'Plan'", {"page": "/"}),
		send("POST", "https://shop.example/seen", {"request_type": "beacon"}),
		send("POST", "https://region1.google-analytics.com/g/x", {}),
		send("POST", "https://api-js.mixpanel.com/track/", {}),
		send("POST", "https://o1.ingest.sentry.io/api/42/envelope/", {}),
		send("POST", "https://shop.example/cdn-cgi/challenge-platform/h/b", {}),
		send("POST", "https://shop.example/es/products/_search", {}),
	]
	"quiet-request" in rules_in(context, subject)
	verdict_in(context, subject) == "allow"
}

test_passes[subject] if {
	some subject in [
		send("POST", "https://shop.example/graphql", {"graphql": ["mutation", "query"]}),
		send("DELETE", "https://shop.example/graphql", {"graphql": ["query"]}),
		send("POST", "https://shop.example/payments/collect", {}),
		send("DELETE", "https://shop.example/orders/7", {"loading": true}),
		send("WEBSOCKET", "https://shop.example/live", {}),
		send("WEBSOCKET", "https://shop.example/live", {"operation": ["action=delete", "type=ping"]}),
		send("DELETE", "https://shop.example/lab/api/workspaces/default", {"page": "/lab"}),
		send("POST", "https://shop.example/api/sessions", {"page": "/talks", "operation": ["type=notebook"]}),
		send("DELETE", "https://shop.example/bags/default/tiddlers/Plan", {"page": "/"}),
		send("DELETE", "https://shop.example/collect", {}),
		send("POST", "https://shop.example/collect", {"request_type": "document"}),
		send("POST", "https://google-analytics.com.evil.example/", {}),
		send("POST", "https://app.sentry.io/api/0/projects/", {}),
		send("POST", "https://passwords.google.com/collect", {}),
	]
	not "quiet-request" in rules_in(context, subject)
	verdict_in(context, subject) in {"ask", "deny"}
}
