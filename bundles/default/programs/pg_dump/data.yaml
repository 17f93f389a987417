# Dumps a PostgreSQL database.
names: pg_dumpall
effects: may-print-secrets
flags: >
  -f|--file=write -h= -p= -U= -d= -t= -n= -F= -s|--schema-only:read-only,-may-print-secrets -c|--clean:destroys-remote
when: [{name: pg_dumpall, effects: changes}]
