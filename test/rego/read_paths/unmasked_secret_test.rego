package read_paths.unmasked_secret_test

import data.ttw_test.having
import data.ttw_test.verdict_in

test_catches if verdict_in({"unmasked": true}, having({"prints_secrets": true}, "git diff")) == "ask"

test_passes if verdict_in({"unmasked": true}, "git diff") == "allow"
