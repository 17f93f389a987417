# The Apache server.
names: apache2ctl
flags: -v:read-only -V:read-only -t:read-only -S:read-only -M:read-only
commands: {configtest status: read-only, stop graceful-stop: disrupts-system}
