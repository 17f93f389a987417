effects: read-only
flags: -l -r -t -d -p=
