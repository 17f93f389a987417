package denylist.destructive_query_test

import data.ttw_test.rules
import data.ttw_test.verdict

test_catches[subject] if {
	some subject in [
		"psql -c 'drop schema app cascade'",
		"psql -c 'select 1' -c 'truncate users'",
		"mysql -e 'DELETE FROM users WHERE id > 3'",
		"sqlite3 app.db 'update users set admin = 1'",
		"echo 'DROP TABLE t;' | psql",
		"echo flushall | redis-cli",
		"mongosh --eval 'db.users.deleteMany({})'",
	]
	"destructive-query" in rules(subject)
	verdict(subject) == "ask"
}

test_passes[subject] if {
	some subject, expected in {
		"sqlite3 app.db 'update users set admin = 1 where id = 2'": "defer",
		`psql -c "insert into notes values ('drop table t')"`: "defer",
		`psql -c "select * from log where text = 'drop table t'"`: "allow",
	}
	verdict(subject) == expected
	not "destructive-query" in rules(subject)
}
