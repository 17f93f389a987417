# Dumps a MySQL database.
names: mariadb-dump
effects: may-print-secrets
flags: >
  -r|--result-file=write -h= -P= -u= -p=? -d|--no-data:read-only,-may-print-secrets
  --add-drop-database:destroys-remote
