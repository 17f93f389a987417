# The nginx server.
effects: changes
flags: -v:dry-run -V:dry-run -t:dry-run -T:dry-run,may-print-secrets -q -s= -c=use:runs-code
when: [{flag: -s, value: stop|quit, effects: disrupts-system}]
