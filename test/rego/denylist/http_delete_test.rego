package denylist.http_delete_test

import data.ttw_test.rules
import data.ttw_test.verdict

test_catches[subject] if {
	some subject in [
		"curl -sXDELETE https://api.example/items/1",
		"wget --method=delete https://api.example/items/1",
		"http DELETE api.example/items/1",
		"curl -d '{}' https://search.example/logs/_delete_by_query",
		"curl -X POST https://ci.example/job/web/doDelete",
		`curl https://api.example/graphql -d '{"query":"mutation { itemDelete(id: 1) }"}'`,
		"curl -H 'X-HTTP-Method-Override: DELETE' -d '' https://api.example/items/1",
	]
	"http-delete" in rules(subject)
	verdict(subject) == "ask"
}

test_passes[subject] if {
	some subject, expected in {
		"curl https://docs.example/api/delete": "defer",
		"curl -X POST https://api.example/items": "defer",
		"curl -d note=delete https://api.example/items": "defer",
	}
	verdict(subject) == expected
	not "http-delete" in rules(subject)
}
