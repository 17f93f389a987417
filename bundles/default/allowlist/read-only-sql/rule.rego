package ttw

import data.ttw.preset
import data.ttw.sql

# METADATA
# title: read-only-sql
# description: This SQL only reads.
allow contains rego.metadata.rule() if {
	input.kind == "command"
	input.language == "sql"
	preset.command_effects == {"runs-sql"}
	"read-only" in preset.effects
	not input.unknown
	_sql_reads
}

_sql_reads if {
	every part in split(lower(input.code), ";") {
		regex.match(sprintf(`^\s*(%s)?\s*$`, [concat("|", data.sql.inspections)]), part)
	}
}

_sql_reads if {
	not sql.ambiguous
	not _sql_leaves_the_database
	every statement in sql.statements {
		regex.find_n(`^\w*`, statement, 1)[0] in data.sql.queries
	}
	every word in regex.find_n(`[a-z_]+`, sql.skeleton, -1) {
		not word in data.sql.unsafe_words
	}
	every call in regex.find_n(`[^\s(),=<>+*/|-]+\s*\(`, sql.skeleton, -1) {
		trim_right(call, " \t\r\n(") in data.sql.pure
	}
}

# A line can be a command of the client's own, such as `.shell` or `!!`.
_sql_leaves_the_database if regex.match(`(?m)^\s*[.:]|!!`, input.code)

# DuckDB takes a file's name for a table.
_sql_leaves_the_database if {
	contains(input.argv[0], "duckdb")
	regex.match(`(?i)['"][^'"]*[./][^'"]*['"]|\.(csv|tsv|json|parquet)`, input.code)
}
