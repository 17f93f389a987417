package allowlist.read_only_sql_test

import data.ttw_test.rules
import data.ttw_test.verdict

test_catches[subject] if {
	some subject in [
		"mysql -e 'select * from `users`\\G'",
		"mysql -e 'show create table users'",
		"psql -c 'SELECT count(*) FROM users WHERE id IN (1, 2); SELECT 1'",
		"psql -c 'with a as (select 1) select * from a'",
		`psql -c '\d+ users'`,
		"sqlite3 app.db 'pragma table_info(users)'",
		"echo 'explain select 1' | mysql",
	]
	"read-only-sql" in rules(subject)
	verdict(subject) == "allow"
}

test_passes[subject] if {
	some subject, expected in {
		"psql -c 'select pg_terminate_backend(7)'": "defer",
		`psql -c 'select "pg_terminate_backend"(7)'`: "defer",
		"psql -c 'select * into copy from users'": "defer",
		"psql -c 'explain analyze insert into t values (1)'": "defer",
		"psql -c 'select 1' -c 'reindex table t'": "defer",
		`psql -c '\! id'`: "defer",
		"psql -c 'select passwd from pg_shadow'": "defer",
		`mysql -e 'select 1 /*! into outfile "x" */'`: "defer",
		"sqlite3 app.db 'select 1' '.shell id'": "defer",
		"sqlite3 app.db 'pragma user_version = 3'": "defer",
		"sqlcmd -Q 'select 1 shutdown'": "defer",
		`duckdb -c "from '/srv/data.csv'"`: "defer",
		"psql -c 'select 1' -f more.sql": "defer",
		`sqlite3 app.db "select data from fsdir where path = '.env'"`: "defer",
		`psql -c "select ('a'::text).pg_read_file"`: "defer",
	}
	verdict(subject) == expected
	not "read-only-sql" in rules(subject)
}
