package box.listed_host_test

import data.ttw_test.fetch
import data.ttw_test.verdict_in

context := {"preset": "contained", "sites": {"fetch": ["*.example.com"]}}

test_catches[url] if {
	some url in ["https://registry.npmjs.org/", "https://api.example.com/"]
	verdict_in(context, object.union(fetch(url), {"cause": "proxy"})) == "allow"
}

test_catches_the_users_own_registry if {
	verdict_in(context, object.union(fetch("https://npm.corp.test/"), {"cause": "proxy", "registry": true})) == "allow"
}

# The agent's own fetch tool is not in the sandbox.
test_passes if verdict_in(context, fetch("https://api.example.com/")) == "defer"
