package read_paths.mask_written_test

import data.ttw_test.file
import data.ttw_test.having
import data.ttw_test.verdict_in

edit := {"preset": "edit", "snapshot": true}

test_catches if verdict_in(edit, having({"masks": ["[masked DB_PASSWORD]"]}, file("write", "app.yaml"))) == "deny"

test_passes if verdict_in(edit, having({"content": "[masked NEVER_SHOWN]"}, file("write", "app.yaml"))) == "allow"
