# Run these with `opa test DIR`. After naming a new command here, run `ttw-guard fixtures DIR`.
# They judge this layer, with its grades: "defer" means that it has no opinion.
package ttw_test

test_tests_run_without_a_prompt if verdict("make test") == "allow"

test_migrating_asks if verdict("make migrate") == "ask"

test_deploy_is_denied[command] if {
	some command in ["make deploy", "make -j4 deploy", "sh -c 'make test && make deploy'"]
	verdict(command) == "deny"
}

test_talk_of_deploying_is_not_denied if verdict("echo make deploy") == "defer"

test_variables_stay_secret if {
	verdict("cat production.tfvars") == "deny"
	verdict(file("read", "production.tfvars")) == "deny"
}

test_changing_a_migration_asks if {
	verdict(object.union(file("write", "migrations/001.sql"), {"exists": true})) == "ask"
}

test_deleting_them_all_asks if verdict(having({"exists": true}, "rm -r migrations")) == "ask"

test_adding_a_migration_does_not if verdict(file("write", "migrations/002.sql")) == "defer"
