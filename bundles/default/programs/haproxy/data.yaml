# HAProxy.
effects: changes
style: single-dash
flags: -c:dry-run -v:dry-run -vv:dry-run -f=use -sf:disrupts-system -st:disrupts-system
