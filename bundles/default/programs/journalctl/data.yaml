# The systemd journal.
effects: read-only
style: lenient abbreviate
flags: >
  --vacuum-size=:destroys-local --vacuum-time=:destroys-local --vacuum-files=:destroys-local --rotate:changes
  --flush:changes --sync:changes --relinquish-var:changes --smart-relinquish-var:changes --setup-keys:changes
  --update-catalog:changes --cursor= --cursor-file=write -u|--unit= -S|--since= -U|--until= -p|--priority= -o|--output=
