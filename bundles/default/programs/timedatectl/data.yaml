# The small systemd controls.
names: hostnamectl localectl loginctl resolvectl networkctl
effects: read-only
flags: --no-pager
commands: {status show show-* list list-* query timesync-status: read-only, terminate-* kill-*: disrupts-system}
