# Other SQL clients. Their dialects are not known well enough to allow a query.
names: snowsql trino presto usql cockroach beeline spark-sql influx
effects: changes
stdin: sql
flags: -e|--execute=sql -q|--query=sql -c|--command=sql
when: [{operand: delete, effects: destroys-remote}]
