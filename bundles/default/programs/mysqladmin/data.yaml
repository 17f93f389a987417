# Administers MySQL. One call can hold several commands.
names: mariadb-admin
effects: read-only
flags: -h|--host= -P|--port= -u|--user= -p|--password=? -f|--force -s|--silent
when:
  - {other-operand: ping|status|version|processlist|variables|extended-status, effects: changes}
  - {operand: drop, effects: destroys-remote}
  - {operand: shutdown, effects: disrupts-system}
