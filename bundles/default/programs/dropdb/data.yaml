# Drops a PostgreSQL database or role.
names: dropuser pg_dropcluster pg_resetwal
effects: destroys-remote
