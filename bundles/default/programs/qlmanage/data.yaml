# Quick Look.
flags: -m:read-only -h:read-only -p:changes -t:changes -r:changes
