package catalog.databases_test

import data.ttw_test.verdict

test_allows[command] if {
	some command in [
		`psql -h db -c '\dt'`,
		"psql -l",
		"mysql -e 'SHOW TABLES' app",
		"sqlite3 app.db .schema",
		"redis-cli -n 2 hgetall user:1",
		"mysqladmin status",
		"kafka-topics.sh --bootstrap-server b:9092 --list",
		"rabbitmqctl list_queues",
		"psql -h localhost -c 'select 1'",
		"psql postgres://app@127.0.0.1/app -c 'select 1'",
	]
	verdict(command) == "allow"
}

test_defers[command] if {
	some command in [
		"psql app",
		"psql -f seed.sql",
		"redis-cli set a 1",
		"mongosh --eval 'db.users.find()'",
		"mysqladmin status flush-logs",
		"prisma migrate dev",
		"psql -h other.example -c 'select 1'",
		"psql postgres://other.example/app -c 'select 1'",
		"mysql -h other.example -e 'select 1'",
		"redis-cli -h other.example get a",
	]
	verdict(command) == "defer"
}

test_asks[command] if {
	some command in [
		"php artisan migrate:fresh",
		"dropdb app",
		"redis-cli -h cache flushdb",
		"prisma migrate reset",
		"rails db:drop",
		"mongorestore --drop dump",
		"flyway clean",
		"kafka-topics --delete --topic t",
		"nats stream purge jobs",
	]
	verdict(command) == "ask"
}
