# Restores a PostgreSQL dump.
effects: changes
flags: -c|--clean:destroys-remote -l|--list:dry-run -d|--dbname= -h= -p= -U= -j= -f|--file=write
